package simd

import "golang.org/x/sys/cpu"

func accelerated() []kernels {
	avx2 := kernels{"AVX2", tileAVX2, boundsAVX2, roundAVX2, normaliseAVX2, geluAVX2, softmaxAVX2, combineAVX2, dotAVX2}
	vnni := avx2
	vnni.name, vnni.tile = "AVX-512 VNNI", tileVNNI
	switch {
	case !cpu.X86.HasAVX2:
		return nil
	case cpu.X86.HasAVX512VNNI:
		return []kernels{vnni, avx2}
	}
	return []kernels{avx2}
}
