package lists

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAppendNew(t *testing.T) {
	assert.Equal(t, []string{"b", "a", "c"}, AppendNew([]string{"b"}, "a", "", "b", "c", "a"))
}
