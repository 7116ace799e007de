package neural

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// A kind says what a vector is of. Each kind has a centre of its own.
type kind int

const (
	ofWord kind = iota
	ofSentence
	ofHeadword
	ofGloss
	ofEnglishWord
	ofEnglishHeadword
	ofEnglishGloss
	kinds
)

// A space is where cosines are taken. It shrinks the directions in which uses of one
// sense differ, so that those in which senses differ count for more: within-class
// covariance normalisation (Hatch, Kajarekar and Stolcke, 2006).
type space struct {
	Centres []float32 // a vector for each kind
	Whiten  simd.Matrix
}

// place gives the direction that one of the encoder's vectors has in the space.
func (s *space) place(by *simd.Multiplier, k kind, v bert.Vector) bert.Vector {
	if v.Scale == 0 {
		return bert.Vector{}
	}
	centred := lists.Map(simd.Part(s.Centres, int(k), int(kinds)), func(x float32) float32 { return -x })
	v.AddTo(centred, 1)
	return bert.Pack(by.Apply(nil, &s.Whiten, centred)).Unit()
}

// mostSamples is enough vectors to know a mean or a covariance.
const mostSamples = 20_000

// learnSpace takes vectors of each kind, and those of each sense's uses.
func learnSpace(width int, byKind [kinds][]bert.Vector, bySense [][]bert.Vector) (s space) {
	// The mean of a few vectors would take from each much of what is its own.
	const fewVectors = 20
	for _, vectors := range byKind {
		vectors = seq.Sample(vectors, mostSamples)
		s.Centres = append(s.Centres, sum(width, vectors, 1/float32(len(vectors)+fewVectors))...)
	}
	var deviations [][]float32
	for _, uses := range seq.Sample(slices.DeleteFunc(slices.Clone(bySense), func(uses []bert.Vector) bool { return len(uses) < 2 }), mostSamples/4) {
		minusMean := sum(width, uses, -1/float32(len(uses)))
		for _, use := range seq.Sample(uses, 8) {
			deviations = append(deviations, slices.Clone(minusMean))
			use.AddTo(deviations[len(deviations)-1], 1)
		}
	}
	s.Whiten.Append(whitening(width, deviations), make([]float32, width))
	return s
}

func sum(width int, vectors []bert.Vector, weight float32) []float32 {
	total := make([]float32, width)
	for _, v := range vectors {
		v.AddTo(total, weight)
	}
	return total
}

// whitening gives the inverse of the Cholesky factor of the deviations' covariance, row by
// row. The covariance is drawn towards a sphere, the more the fewer the deviations are.
func whitening(width int, deviations [][]float32) []float32 {
	const sphere, fewDeviations = 2, 2000 // in cross-validation, a sphere of 0.3 or less did slightly worse
	covariance := mat.NewSymDense(width, nil)
	var outer outerProducts
	for batch := range slices.Chunk(deviations, batchSize) {
		rows := slices.Concat(batch...)
		products := outer.sum(rows, rows, width)
		for i := range width {
			for j := i; j < width; j++ {
				covariance.SetSym(i, j, covariance.At(i, j)+float64(products[i*width+j]))
			}
		}
	}
	extra := covariance.Trace()/float64(width)*(sphere+fewDeviations/float64(len(deviations)+1)) + 1e-6
	for i := range width {
		covariance.SetSym(i, i, covariance.At(i, i)+extra)
	}
	var cholesky mat.Cholesky
	var factor mat.TriDense
	cholesky.Factorize(covariance) // what was added makes it positive definite
	cholesky.LTo(&factor)
	_ = factor.InverseTri(&factor) // and well conditioned
	return lists.Map(mat.DenseCopyOf(&factor).RawMatrix().Data, func(x float64) float32 { return float32(x) })
}

// outerProducts keeps its memory between calls.
type outerProducts struct{ columns, matrix []float32 }

// sum gives the sum of the outer products of a's rows with b's, which is valid until the next call.
func (o *outerProducts) sum(a, b []float32, width int) []float32 {
	n := len(a) / width
	o.columns, o.matrix = simd.Resize(o.columns, len(a)), simd.Resize(o.matrix, width*width)
	for r := range n {
		for i, x := range simd.Part(a, r, n) {
			o.columns[i*n+r] = x
		}
	}
	simd.Product(rowsOf(o.matrix, width), rowsOf(o.columns, n), rowsOf(b, width), width)
	return o.matrix
}

func rowsOf(values []float32, width int) simd.Rows {
	return simd.Rows{Values: values, Width: width, Stride: width}
}
