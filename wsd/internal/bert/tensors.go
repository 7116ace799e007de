package bert

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
)

// tensors are those of a safetensors file. They remember the first fault that is met.
type tensors struct {
	byName map[string]safetensors.TensorView
	err    error
}

// plainNames takes off what a model with a head puts before its encoder's names, and
// gives the first BERT models' names their later form.
var plainNames = strings.NewReplacer("roberta.", "", "bert.", "", ".gamma", ".weight", ".beta", ".bias")

func readTensors(path string, use func(*tensors)) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return fmt.Errorf("it is not a whole safetensors file: %w", err)
	}
	t := tensors{byName: map[string]safetensors.TensorView{}}
	for _, named := range file.Tensors() {
		t.byName[plainNames.Replace(named.Name)] = named.TensorView
	}
	use(&t)
	return t.err
}

// floats gives a tensor that must have a shape, or nil after a fault.
func (t *tensors) floats(name string, shape ...int) []float32 {
	view, ok := t.byName[name]
	switch {
	case t.err != nil:
	case !ok:
		t.err = fmt.Errorf("it has no tensor %s", name)
	case view.DType() != safetensors.F32:
		t.err = fmt.Errorf("tensor %s has type %s, and must have F32", name, view.DType())
	case !slices.EqualFunc(view.Shape(), shape, func(has uint64, wanted int) bool { return has == uint64(wanted) }):
		t.err = fmt.Errorf("tensor %s has shape %v, but config.json makes it %v", name, view.Shape(), shape)
	}
	if t.err != nil {
		return nil
	}
	data := view.Data()
	values := make([]float32, len(data)/4)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		if v := float64(values[i]); math.IsNaN(v) || math.IsInf(v, 0) {
			t.err = fmt.Errorf("tensor %s holds %v", name, v)
			return nil
		}
	}
	return values
}
