package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// update loads each eight floats of the argument x, lets change work on them, and stores them.
func update(change func(v, i Register)) {
	x := base("x")
	loop(length("x"), 8, func(i Register) {
		v := load(x.Idx(i, 4))
		change(v, i)
		VMOVUPS(v, x.Idx(i, 4))
	})
}

func load(from Mem) VecVirtual {
	v := YMM()
	VMOVUPS(from, v)
	return v
}

// extreme gives the least or the greatest of the argument x, in every lane.
func extreme(operation func(...Op)) VecVirtual {
	x := base("x")
	found := load(x)
	loop(length("x"), 16, func(i Register) {
		v := load(x.Idx(i, 4))
		operation(x.Idx(i, 4).Offset(32), v, v)
		operation(v, found, found)
	})
	reduce(found, operation)
	return found
}

func bounds() {
	begin("boundsAVX2", "func(x []float32) (low, high float32)")
	low, high := extreme(VMINPS), extreme(VMAXPS)
	VZEROUPPER()
	Store(low.AsX(), Return("low"))
	Store(high.AsX(), Return("high"))
	RET()
}

func round() {
	begin("roundAVX2", "func(cells []uint8, x []float32, low, perStep float32)")
	cells, x, low, perStep := base("cells"), base("x"), spread("low"), spread("perStep")
	loop(length("x"), 16, func(i Register) {
		a, b := load(x.Idx(i, 4)), load(x.Idx(i, 4).Offset(32))
		for _, v := range []Register{a, b} {
			VSUBPS(low, v, v)
			VMULPS(perStep, v, v)
			VADDPS(constant(0.5), v, v)
			VCVTTPS2DQ(v, v)
		}
		VPACKSSDW(b, a, a)
		VPERMQ(U8(0b11011000), a, a) // packing interleaves the halves
		VEXTRACTI128(U8(1), a, b.AsX())
		VPACKUSWB(b.AsX(), a.AsX(), a.AsX())
		VMOVDQU(a.AsX(), cells.Idx(i, 1))
	})
	end()
}

func normalise() {
	begin("normaliseAVX2", "func(x, residual, gains, biases []float32, epsilon float32)")
	residual, gains, biases := base("residual"), base("gains"), base("biases")
	n, mean, variance := zero(), zero(), zero()
	VCVTSI2SSQ(length("x"), n.AsX(), n.AsX())
	VBROADCASTSS(n.AsX(), n)
	update(func(v, i Register) {
		VADDPS(residual.Idx(i, 4), v, v)
		VADDPS(v, mean, mean)
	})
	reduce(mean, VADDPS)
	VDIVPS(n, mean, mean)
	update(func(v, _ Register) {
		square := YMM()
		VSUBPS(mean, v, v)
		VMULPS(v, v, square)
		VADDPS(square, variance, variance)
	})
	reduce(variance, VADDPS)
	VDIVPS(n, variance, variance)
	VADDPS(spread("epsilon"), variance, variance)
	VSQRTPS(variance, variance)
	scale := load(constant(1))
	VDIVPS(variance, scale, scale)
	update(func(v, i Register) {
		VMULPS(scale, v, v)
		VMULPS(gains.Idx(i, 4), v, v)
		VADDPS(biases.Idx(i, 4), v, v)
	})
	end()
}

// exp2 raises 2 to the power of x, in place.
func exp2(x Register) {
	const limit, rounder, ln2 = 40, 0x1.8p+23, math.Ln2
	whole, rounded := YMM(), YMM()
	VMAXPS(constant(-limit), x, x)
	VMINPS(constant(limit), x, x)
	VADDPS(constant(rounder), x, whole)
	VSUBPS(constant(rounder), whole, rounded)
	VSUBPS(rounded, x, x)
	power := load(constant(ln2 * ln2 * ln2 * ln2 / 24))
	for _, term := range []float32{ln2 * ln2 * ln2 / 6, ln2 * ln2 / 2, ln2, 1} {
		VMULPS(x, power, power)
		VADDPS(constant(term), power, power)
	}
	VPSLLD(U8(23), whole, whole)
	VPADDD(whole, power, x)
}

func gelu() {
	const linear = -2 * math.Sqrt2 / math.SqrtPi * math.Log2E
	const cubic = 0.044715 * linear
	begin("geluAVX2", "func(x []float32)")
	update(func(v, _ Register) {
		t := YMM()
		VMULPS(v, v, t)
		VMULPS(constant(cubic), t, t)
		VADDPS(constant(linear), t, t)
		VMULPS(v, t, t)
		exp2(t)
		VADDPS(constant(1), t, t)
		VDIVPS(t, v, v)
	})
	end()
}

func softmax() {
	begin("softmaxAVX2", "func(x []float32)")
	high, sum := extreme(VMAXPS), zero()
	update(func(v, _ Register) {
		VSUBPS(high, v, v)
		VMULPS(constant(math.Log2E), v, v)
		exp2(v)
		VADDPS(v, sum, sum)
	})
	reduce(sum, VADDPS)
	share := load(constant(1))
	VDIVPS(sum, share, share)
	update(func(v, _ Register) { VMULPS(share, v, v) })
	end()
}

func combine() {
	begin("combineAVX2", "func(out, weights, rows []float32, stride int)")
	out, weights, rows, stride, count := base("out"), base("weights"), base("rows"), Load(Param("stride"), GP64()), length("weights")
	loop(length("out"), 32, func(first Register) {
		row, sums := Mem{Base: GP64()}, []Register{zero(), zero(), zero(), zero()}
		LEAQ(rows.Idx(first, 4), row.Base)
		loop(count, 1, func(r Register) {
			weight := YMM()
			VBROADCASTSS(weights.Idx(r, 4), weight)
			for i, sum := range sums {
				product := YMM()
				VMULPS(row.Offset(32*i), weight, product)
				VADDPS(product, sum, sum)
			}
			LEAQ(row.Idx(stride, 4), row.Base)
		})
		for i, sum := range sums {
			VMOVUPS(sum, out.Idx(first, 4).Offset(32*i))
		}
	})
	end()
}
