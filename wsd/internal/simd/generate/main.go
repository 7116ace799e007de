// Command generate writes package simd's assembly. Each kernel computes just what its
// namesake in portable.go does. It is a module of its own, so that imichi does not depend on avo.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	tile("tileVNNI", tileVNNI)
	tile("tileAVX2", tileAVX2)
	dot()
	dotNibbles()
	addScaled()
	normalise()
	combine()
	for _, set := range []instructions{avx2, avx512} {
		set.bounds()
		set.round()
		set.gelu()
		set.softmax()
		set.combineRows()
	}
	Generate()
}

// instructions are a width of register. The kernels that take one have a version for each.
type instructions struct {
	name     string
	register func() VecVirtual
	lanes    int // floats in a register
}

var avx2, avx512 = instructions{"AVX2", YMM, 8}, instructions{"AVX512", ZMM, 16}

func begin(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func end() {
	VZEROUPPER()
	RET()
}

// base gives the address of a slice argument, and length its length.
func base(name string) Mem        { return Mem{Base: Load(Param(name).Base(), GP64())} }
func length(name string) Register { return Load(Param(name).Len(), GP64()) }

// spread gives a float argument in every lane.
func (set instructions) spread(name string) Register {
	address, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	all := set.register()
	VBROADCASTSS(address.Addr, all)
	return all
}

var labels int

// loop repeats body with i from 0 up to n, which must be above 0.
func loop(n Op, step int, body func(i Register)) {
	labels++
	label, i := fmt.Sprint("loop", labels), GP64()
	XORQ(i, i)
	Label(label)
	body(i)
	ADDQ(U32(step), i)
	CMPQ(i, n)
	JLT(LabelRef(label))
}

var constants = map[uint32]Mem{}

// bits gives the address of sixteen lanes that each hold a pattern.
func bits(pattern uint32) Mem {
	if _, ok := constants[pattern]; !ok {
		constants[pattern] = GLOBL(fmt.Sprintf("lanes%08x", pattern), RODATA|NOPTR)
		for i := range 8 {
			DATA(8*i, U64(uint64(pattern)<<32|uint64(pattern)))
		}
	}
	return constants[pattern]
}

func constant(x float32) Mem { return bits(math.Float32bits(x)) }

func zero() VecVirtual { return avx2.zero() }

func (set instructions) zero() VecVirtual {
	v := set.register()
	VXORPS(v, v, v)
	return v
}

// reduce joins the lanes of v by an operation, in the order of lanes.sum, and
// leaves the result in all of them.
func reduce(v Register, operation func(...Op)) {
	other := YMM()
	VPERM2F128(U8(1), v, v, other)
	operation(other, v, v)
	for _, order := range []U8{0b01001110, 0b10110001} {
		VPERMILPS(order, v, other)
		operation(other, v, v)
	}
}
