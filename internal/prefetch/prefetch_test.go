package prefetch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/internal/prefetch"
)

func TestAtNeitherFaultsNorMovesItsArgumentToTheHeap(t *testing.T) {
	assert.NotPanics(t, func() { prefetch.At[int](nil) })
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		var table [4]int
		prefetch.At(&table[3])
	}))
}
