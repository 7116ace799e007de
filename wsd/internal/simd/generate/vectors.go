package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func dotNibbles() {
	begin("dotNibblesAVX2", "func(a []int8, nibbles []uint8) int32")
	a, nibbles, half, sum := base("a"), base("nibbles"), length("nibbles"), zero()
	second := Mem{Base: GP64()}
	LEAQ(a.Idx(half, 1), second.Base)
	loop(half, 32, func(i Register) {
		low, high := YMM(), YMM()
		VMOVDQU(nibbles.Idx(i, 1), low)
		VPSRLW(U8(4), low, high)
		VPAND(bits(0x0f0f0f0f), low, low)
		VPAND(bits(0x0f0f0f0f), high, high)
		VPMADDUBSW(a.Idx(i, 1), low, low)
		VPMADDUBSW(second.Idx(i, 1), high, high)
		VPADDW(high, low, low)
		VPMADDWD(bits(0x00010001), low, low)
		VPADDD(low, sum, sum)
	})
	returnTotal(sum)
}

func addScaled() {
	begin("addScaledAVX2", "func(out []float32, weight float32, cells []int8)")
	out, weight, cells := base("out"), avx2.spread("weight"), base("cells")
	loop(length("out"), 32, func(i Register) {
		for n := range 4 {
			v, place := YMM(), out.Idx(i, 4).Offset(32*n)
			VPMOVSXBD(cells.Idx(i, 1).Offset(8*n), v)
			VCVTDQ2PS(v, v)
			VMULPS(weight, v, v)
			VADDPS(place, v, v)
			VMOVUPS(v, place)
		}
	})
	end()
}
