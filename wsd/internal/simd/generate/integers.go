package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	tileSignature = "func(out []float32, width int, rows []uint8, ranges []float32, depth int, cells []int8, scales, sums, biases []float32, ahead int)"
	tileRows      = 6
)

// strided gives the addresses of up to six things that lie stride apart, in two registers.
func strided(first Mem, stride Register) (at [6]Mem, advance func(by int)) {
	fourth := Mem{Base: GP64()}
	LEAQ(first.Idx(stride, 2), fourth.Base)
	ADDQ(stride, fourth.Base)
	at = [6]Mem{first, first.Idx(stride, 1), first.Idx(stride, 2), fourth, fourth.Idx(stride, 1), fourth.Idx(stride, 2)}
	return at, func(by int) {
		ADDQ(U32(by), first.Base)
		ADDQ(U32(by), fourth.Base)
	}
}

// accumulators gives so many registers for each row, at 0.
func accumulators(rows, perRow int, zeroed func() VecVirtual) [][]Register {
	sums := make([][]Register, rows)
	for r := range sums {
		for range perRow {
			sums[r] = append(sums[r], zeroed())
		}
	}
	return sums
}

// store turns the integer sums into results, for the columns from first on.
func store(totals [][]Register, first Register, register func() VecVirtual) {
	out, width, ranges := base("out"), Load(Param("width"), GP64()), base("ranges")
	scales, sums, biases := base("scales"), base("sums"), base("biases")
	for r, row := range totals {
		low, step := register(), register()
		VBROADCASTSS(ranges.Offset(8*r), low)
		VBROADCASTSS(ranges.Offset(8*r+4), step)
		for i, v := range row {
			column := func(m Mem) Mem { return m.Idx(first, 4).Offset(i * int(v.Size())) }
			shift := register()
			VCVTDQ2PS(v, v)
			VMULPS(step, v, v)
			VMULPS(column(scales), v, v)
			VMULPS(column(sums), low, shift)
			VADDPS(column(biases), shift, shift)
			VADDPS(shift, v, v)
			VMOVUPS(v, column(out))
		}
		LEAQ(out.Idx(width, 4), out.Base)
	}
}

// tile writes a kernel with a body for each even number of rows, which the length of ranges picks.
func tile(name string, body func(height int)) {
	begin(name, tileSignature)
	for height := 2; height <= tileRows; height += 2 {
		higher := fmt.Sprint("above", height)
		if height < tileRows {
			CMPQ(length("ranges"), U8(2*height))
			JGT(LabelRef(higher))
		}
		body(height)
		if end(); height < tileRows {
			Label(higher)
		}
	}
}

// tileVNNI takes four panels at once, a register each.
func tileVNNI(height int) {
	depth, panelSize := Load(Param("depth"), GP64()), GP64()
	IMUL3Q(U8(16), depth, panelSize)
	rows, nextInputs := strided(base("rows"), depth)
	panels, nextWeights := strided(base("cells"), panelSize)
	next := base("cells")
	ADDQ(Load(Param("ahead"), GP64()), next.Base)
	sums := accumulators(height, 4, avx512.zero)
	loop(depth, 4, func(Register) {
		weights := []Register{ZMM(), ZMM(), ZMM(), ZMM()}
		for p, w := range weights {
			VMOVDQU32(panels[p], w)
		}
		for r, row := range rows[:height] {
			inputs := ZMM()
			VPBROADCASTD(row, inputs)
			for p, w := range weights {
				VPDPBUSD(w, inputs, sums[r][p])
			}
		}
		nextInputs(4)
		nextWeights(64)
		PREFETCHT1(next)
		PREFETCHT1(next.Offset(64))
		ADDQ(U32(128), next.Base)
	})
	first := GP64()
	XORQ(first, first)
	store(sums, first, ZMM)
}

// tileAVX2 takes one panel after another, in two registers.
func tileAVX2(height int) {
	depth, cells := Load(Param("depth"), GP64()), base("cells")
	loop(U8(64), 16, func(first Register) {
		rows, nextInputs := strided(base("rows"), depth)
		sums := accumulators(height, 2, zero)
		loop(depth, 4, func(Register) {
			weights := []Register{YMM(), YMM()}
			for half, w := range weights {
				VMOVDQU(cells.Offset(32*half), w)
			}
			for r, row := range rows[:height] {
				inputs := YMM()
				VPBROADCASTD(row, inputs)
				for half, w := range weights {
					products := YMM()
					VPMADDUBSW(w, inputs, products)
					VPMADDWD(bits(0x00010001), products, products)
					VPADDD(products, sums[r][half], sums[r][half])
				}
			}
			nextInputs(4)
			ADDQ(U8(64), cells.Base)
		})
		store(sums, first, YMM)
	})
}

func dot() {
	begin("dotAVX2", "func(a, b []int8) int32")
	a, b, sum := base("a"), base("b"), zero()
	loop(length("a"), 16, func(i Register) {
		x, y := YMM(), YMM()
		VPMOVSXBW(a.Idx(i, 1), x)
		VPMOVSXBW(b.Idx(i, 1), y)
		VPMADDWD(x, y, y)
		VPADDD(y, sum, sum)
	})
	returnTotal(sum)
}

// returnTotal ends a kernel that gives the total of some lanes of integers.
func returnTotal(sum VecVirtual) {
	reduce(sum, VPADDD)
	result := GP32()
	VMOVD(sum.AsX(), result)
	Store(result, ReturnIndex(0))
	end()
}
