package simd

import "golang.org/x/sys/cpu"

func accelerated() []kernels {
	avx2 := kernels{"AVX2", tileAVX2, boundsAVX2, roundAVX2, normaliseAVX2, geluAVX2, softmaxAVX2, combineAVX2, combineRowsAVX2, dotAVX2, dotNibblesAVX2, addScaledAVX2}
	vnni := avx2
	vnni.name, vnni.tile = "AVX-512 VNNI", tileVNNI
	vnni.bounds, vnni.round, vnni.gelu, vnni.softmax, vnni.combineRows = boundsAVX512, roundAVX512, geluAVX512, softmaxAVX512, combineRowsAVX512
	switch {
	case !cpu.X86.HasAVX2:
		return nil
	case cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL:
		return []kernels{vnni, avx2}
	}
	return []kernels{avx2}
}
