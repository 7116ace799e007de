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
	tileVNNI()
	tileAVX2()
	dot()
	bounds()
	round()
	normalise()
	gelu()
	softmax()
	combine()
	Generate()
}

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
func spread(name string) Register {
	address, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	all := YMM()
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

// bits gives the address of eight lanes that each hold a pattern.
func bits(pattern uint32) Mem {
	if _, ok := constants[pattern]; !ok {
		constants[pattern] = GLOBL(fmt.Sprintf("lanes%08x", pattern), RODATA|NOPTR)
		for i := range 4 {
			DATA(8*i, U64(uint64(pattern)<<32|uint64(pattern)))
		}
	}
	return constants[pattern]
}

func constant(x float32) Mem { return bits(math.Float32bits(x)) }

func zero() VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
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
