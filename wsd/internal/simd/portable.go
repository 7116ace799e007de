package simd

import "math"

// portable is plain Go, and the definition of what the others compute.
var portable = kernels{"plain Go", tileGo, boundsGo, roundGo, normaliseGo, geluGo, softmaxGo, combineGo, combineRowsGo, dotGo, dotNibblesGo, addScaledGo}

// Plain Go multiplies three rows by a weight at once, in fields of one 64-bit integer.
// A field holds the sum of a run of products without overflow: 64 × 255 × 63 < 2²⁰.
const fields, fieldBits, run = 3, 21, 64

// stacked is one input of all the rows of a tile.
type stacked [tileRows / fields]int64

func tileGo(out []float32, width int, rows []uint8, ranges []float32, depth int, cells []int8, scales, sums, biases []float32, _ int) {
	height := len(ranges) / 2
	var totals [TileColumns][tileRows]int32
	for first := 0; first < depth; first += run {
		var inputs [run]stacked
		for r := range height {
			for i, input := range rows[r*depth+first:][:run] {
				inputs[i][r/fields] |= int64(input) << (r % fields * fieldBits)
			}
		}
		for c := range totals {
			for half, sum := range runProduct(&inputs, cells[cellAt(c, first, depth):]) {
				for f := range fields {
					lowest := sum << (64 - fieldBits) >> (64 - fieldBits) // with its sign
					totals[c][half*fields+f] += int32(lowest)
					sum = (sum - lowest) >> fieldBits
				}
			}
		}
	}
	for r := range height {
		low, step := ranges[2*r], ranges[2*r+1]
		for c := range totals {
			out[r*width+c] = float32(float32(totals[c][r])*step*scales[c]) + (float32(low*sums[c]) + biases[c])
		}
	}
}

// runProduct multiplies a run of inputs by the weights of the column that cells begins with.
func runProduct(inputs *[run]stacked, cells []int8) stacked {
	column := (*[(run-turn)*panelColumns + turn]int8)(cells)
	var upper, lower int64
	for i := 0; i <= run-turn; i += turn {
		w, x := (*[turn]int8)(column[i*panelColumns:]), (*[turn]stacked)(inputs[i:])
		a, b, c, d := int64(w[0]), int64(w[1]), int64(w[2]), int64(w[3])
		upper += a*x[0][0] + b*x[1][0] + c*x[2][0] + d*x[3][0]
		lower += a*x[0][1] + b*x[1][1] + c*x[2][1] + d*x[3][1]
	}
	return stacked{upper, lower}
}

func boundsGo(x []float32) (low, high float32) {
	low, high = x[0], x[0]
	for _, value := range x {
		low, high = min(low, value), max(high, value)
	}
	return low, high
}

func roundGo(cells []uint8, x []float32, low, perStep float32) {
	for i, value := range x {
		cells[i] = uint8(float32((value-low)*perStep) + 0.5)
	}
}

// lanes are the partial sums of a vector register.
type lanes [8]float32

func (l *lanes) sum() float32 {
	return ((l[0] + l[4]) + (l[2] + l[6])) + ((l[1] + l[5]) + (l[3] + l[7]))
}

func normaliseGo(x, residual, gains, biases []float32, epsilon float32) {
	var sums, squares lanes
	for i := range x {
		x[i] += residual[i]
		sums[i%len(sums)] += x[i]
	}
	mean := sums.sum() / float32(len(x))
	for i := range x {
		x[i] -= mean
		squares[i%len(squares)] += float32(x[i] * x[i])
	}
	scale := 1 / float32(math.Sqrt(float64(squares.sum()/float32(len(x))+epsilon)))
	for i := range x {
		x[i] = float32(x[i]*scale*gains[i]) + biases[i]
	}
}

// exp2 is 2 to the power of x, within 1 part in 10,000. It takes the whole part of x
// for the exponent, and the rest by Taylor's series.
func exp2(x float32) float32 {
	const limit = 40          // beyond which nothing here can tell the difference
	const rounder = 0x1.8p+23 // adding it leaves the nearest whole number in the lowest bits
	const ln2 = math.Ln2
	x = min(max(x, -limit), limit)
	whole := x + rounder
	rest, power := x-(whole-rounder), float32(ln2*ln2*ln2*ln2/24)
	for _, term := range [...]float32{ln2 * ln2 * ln2 / 6, ln2 * ln2 / 2, ln2, 1} {
		power = float32(power*rest) + term
	}
	return math.Float32frombits(math.Float32bits(power) + math.Float32bits(whole)<<23)
}

func geluGo(x []float32) {
	const linear = -2 * math.Sqrt2 / math.SqrtPi * math.Log2E
	const cubic = 0.044715 * linear
	for i, v := range x {
		x[i] = v / (exp2(float32((float32(v*v*cubic)+linear)*v)) + 1)
	}
}

func softmaxGo(x []float32) {
	_, high := boundsGo(x)
	var sums lanes
	for i := range x {
		x[i] = exp2(float32((x[i] - high) * math.Log2E))
		sums[i%len(sums)] += x[i]
	}
	share := 1 / sums.sum()
	for i := range x {
		x[i] *= share
	}
}

func combineGo(out, weights, rows []float32, stride int) {
	clear(out)
	for r, weight := range weights {
		for i, value := range rows[r*stride:][:len(out)] {
			out[i] += float32(weight * value)
		}
	}
}

func combineRowsGo(out []float32, outStride, width int, weights []float32, weightStride, count int, rows []float32, stride int) {
	for r := range Together {
		combineGo(out[r*outStride:][:width], weights[r*weightStride:][:count], rows, stride)
	}
}

func dotGo(a, b []int8) (sum int32) {
	for i := range a {
		sum += int32(a[i]) * int32(b[i])
	}
	return sum
}

func dotNibblesGo(a []int8, nibbles []uint8) (sum int32) {
	first, second := a[:len(nibbles)], a[len(nibbles):][:len(nibbles)]
	for i, pair := range nibbles {
		sum += int32(first[i])*int32(pair&15) + int32(second[i])*int32(pair>>4)
	}
	return sum
}

func addScaledGo(out []float32, weight float32, cells []int8) {
	for i, cell := range cells[:len(out)] {
		out[i] += float32(weight * float32(cell))
	}
}
