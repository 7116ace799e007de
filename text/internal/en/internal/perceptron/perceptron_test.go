package perceptron_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text/internal/en/internal/perceptron"
)

func Example() {
	const noun, verb = 0, 1
	after := func(word string) []perceptron.Feature { return []perceptron.Feature{perceptron.Hash(word)} }
	t := perceptron.NewTrainer()
	for range 10 {
		t.Learn(after("the"), perceptron.Only(noun), perceptron.First(2))
		t.Learn(after("to"), perceptron.Only(verb), perceptron.First(2))
	}
	m, _ := perceptron.Open(string(t.Pack(100)))

	var scores perceptron.Scores
	m.Score(after("to"), &scores)
	fmt.Println(scores.Best(perceptron.First(2)) == verb)
	// Output: true
}

func TestScoreSumsTheStoredWeights(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		data := []byte{1}
		highest := rapid.SampledFrom([]byte{2, 20, perceptron.MaxClasses - 1}).Draw(t, "highest class")
		var features []perceptron.Feature
		var want, got perceptron.Scores
		for i := range rapid.IntRange(0, perceptron.MaxFeatures).Draw(t, "features") {
			f := perceptron.Feature(rapid.Uint16().Draw(t, "home"))<<16 ^ 0xFFFF0000 | perceptron.Feature(i%4*2+i/4<<8) // crowded, with like tags
			features = append(features, f)
			classes := rapid.SliceOfDistinct(rapid.ByteMax(highest), rapid.ID).Draw(t, "classes")
			if len(classes) == 0 {
				continue // a feature that the model lacks
			}
			data = append(data, byte(f), byte(f>>8), byte(f>>16), byte(f>>24), byte(len(classes)))
			for _, class := range classes {
				weight := rapid.Int8().Draw(t, "weight")
				data, want[class] = append(data, class, byte(weight)), want[class]+int32(weight)
			}
		}
		m, err := perceptron.Open(string(data))
		if err != nil {
			t.Fatal(err)
		}
		if m.Score(features, &got); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestOpenRefusesOtherBytes(t *testing.T) {
	for _, data := range []string{"", "\x02", "\x01ab", "\x01abcd\x02\x00y", "\x01abcd\x01\x40y"} {
		if _, err := perceptron.Open(data); err == nil {
			t.Errorf("%q was opened", data)
		}
	}
}
