package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// update loads each register's worth of the argument x, lets change work on it, and stores it.
func (set instructions) update(change func(v, i Register)) {
	x := base("x")
	loop(length("x"), set.lanes, func(i Register) {
		v := set.load(x.Idx(i, 4))
		change(v, i)
		VMOVUPS(v, x.Idx(i, 4))
	})
}

func load(from Mem) VecVirtual { return avx2.load(from) }

func (set instructions) load(from Mem) VecVirtual {
	v := set.register()
	VMOVUPS(from, v)
	return v
}

// eights gives the lanes of a register, eight at a time.
func (set instructions) eights(v Register) []Register {
	if set.lanes == 8 {
		return []Register{v}
	}
	lower, upper := YMM(), YMM()
	VEXTRACTF64X4(U8(0), v, lower)
	VEXTRACTF64X4(U8(1), v, upper)
	return []Register{lower, upper}
}

// broadcast gives the first lane of v in every lane.
func (set instructions) broadcast(v Register) Register {
	all := set.register()
	VBROADCASTSS(v.(Vec).AsX(), all)
	return all
}

// extreme gives the least or the greatest of the argument x, in eight lanes.
func (set instructions) extreme(operation func(...Op)) VecVirtual {
	x := base("x")
	found := set.load(x)
	loop(length("x"), 2*set.lanes, func(i Register) {
		v := set.load(x.Idx(i, 4))
		operation(x.Idx(i, 4).Offset(4*set.lanes), v, v)
		operation(v, found, found)
	})
	parts := set.eights(found)
	for _, part := range parts[1:] {
		operation(part, parts[0], parts[0])
	}
	reduce(parts[0], operation)
	return parts[0].(VecVirtual)
}

func (set instructions) bounds() {
	begin("bounds"+set.name, "func(x []float32) (low, high float32)")
	low, high := set.extreme(VMINPS), set.extreme(VMAXPS)
	VZEROUPPER()
	Store(low.AsX(), Return("low"))
	Store(high.AsX(), Return("high"))
	RET()
}

func (set instructions) round() {
	begin("round"+set.name, "func(cells []uint8, x []float32, low, perStep float32)")
	cells, x, low, perStep := base("cells"), base("x"), set.spread("low"), set.spread("perStep")
	loop(length("x"), 16, func(i Register) {
		rounded := func(first int) VecVirtual {
			v := set.load(x.Idx(i, 4).Offset(4 * first))
			VSUBPS(low, v, v)
			VMULPS(perStep, v, v)
			VADDPS(constant(0.5), v, v)
			VCVTTPS2DQ(v, v)
			return v
		}
		a := rounded(0)
		if set.lanes == 16 {
			VPMOVUSDB(a, cells.Idx(i, 1))
			return
		}
		b := rounded(8)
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
	avx2.update(func(v, i Register) {
		VADDPS(residual.Idx(i, 4), v, v)
		VADDPS(v, mean, mean)
	})
	reduce(mean, VADDPS)
	VDIVPS(n, mean, mean)
	avx2.update(func(v, _ Register) {
		square := YMM()
		VSUBPS(mean, v, v)
		VMULPS(v, v, square)
		VADDPS(square, variance, variance)
	})
	reduce(variance, VADDPS)
	VDIVPS(n, variance, variance)
	VADDPS(avx2.spread("epsilon"), variance, variance)
	VSQRTPS(variance, variance)
	scale := load(constant(1))
	VDIVPS(variance, scale, scale)
	avx2.update(func(v, i Register) {
		VMULPS(scale, v, v)
		VMULPS(gains.Idx(i, 4), v, v)
		VADDPS(biases.Idx(i, 4), v, v)
	})
	end()
}

// exp2 raises 2 to the power of x, in place.
func (set instructions) exp2(x Register) {
	const limit, rounder, ln2 = 40, 0x1.8p+23, math.Ln2
	whole, rounded := set.register(), set.register()
	VMAXPS(constant(-limit), x, x)
	VMINPS(constant(limit), x, x)
	VADDPS(constant(rounder), x, whole)
	VSUBPS(constant(rounder), whole, rounded)
	VSUBPS(rounded, x, x)
	power := set.load(constant(ln2 * ln2 * ln2 * ln2 / 24))
	for _, term := range []float32{ln2 * ln2 * ln2 / 6, ln2 * ln2 / 2, ln2, 1} {
		VMULPS(x, power, power)
		VADDPS(constant(term), power, power)
	}
	VPSLLD(U8(23), whole, whole)
	VPADDD(whole, power, x)
}

func (set instructions) gelu() {
	const linear = -2 * math.Sqrt2 / math.SqrtPi * math.Log2E
	const cubic = 0.044715 * linear
	begin("gelu"+set.name, "func(x []float32)")
	set.update(func(v, _ Register) {
		t := set.register()
		VMULPS(v, v, t)
		VMULPS(constant(cubic), t, t)
		VADDPS(constant(linear), t, t)
		VMULPS(v, t, t)
		set.exp2(t)
		VADDPS(constant(1), t, t)
		VDIVPS(t, v, v)
	})
	end()
}

func (set instructions) softmax() {
	begin("softmax"+set.name, "func(x []float32)")
	high, sum := set.broadcast(set.extreme(VMAXPS)), zero()
	set.update(func(v, _ Register) {
		VSUBPS(high, v, v)
		VMULPS(constant(math.Log2E), v, v)
		set.exp2(v)
		for _, part := range set.eights(v) {
			VADDPS(part, sum, sum)
		}
	})
	reduce(sum, VADDPS)
	inverse := load(constant(1))
	VDIVPS(sum, inverse, inverse)
	share := set.broadcast(inverse)
	set.update(func(v, _ Register) { VMULPS(share, v, v) })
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

// combineRows keeps two registers of sums for each of four results.
func (set instructions) combineRows() {
	begin("combineRows"+set.name, "func(out []float32, outStride, width int, weights []float32, weightStride, count int, rows []float32, stride int)")
	inBytes := func(name string) Register {
		r := Load(Param(name), GP64())
		SHLQ(U8(2), r)
		return r
	}
	outStride, weightStride, stride, count := inBytes("outStride"), inBytes("weightStride"), inBytes("stride"), Load(Param("count"), GP64())
	loop(Load(Param("width"), GP64()), 2*set.lanes, func(first Register) {
		const results = 4
		row, sums := base("rows"), accumulators(results, 2, set.zero)
		weights, nextWeights := strided(base("weights"), weightStride)
		loop(count, 1, func(Register) {
			values := []Register{set.load(row.Idx(first, 4)), set.load(row.Idx(first, 4).Offset(4 * set.lanes))}
			for r, own := range sums {
				weight := set.register()
				VBROADCASTSS(weights[r], weight)
				for i, sum := range own {
					product := set.register()
					VMULPS(values[i], weight, product)
					VADDPS(product, sum, sum)
				}
			}
			nextWeights(4)
			ADDQ(stride, row.Base)
		})
		out := base("out")
		for _, own := range sums {
			for i, sum := range own {
				VMOVUPS(sum, out.Idx(first, 4).Offset(4*set.lanes*i))
			}
			ADDQ(outStride, out.Base)
		}
	})
	end()
}
