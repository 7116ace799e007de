package main

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestReportJudgesRatesTimesAndBudgets(t *testing.T) {
	var r report
	r.compare("rate", "a", quantity{12_345, queries}, "peer", quantity{500, queries}, 20)
	r.compare("time", "b", quantity{3, seconds}, "peer", quantity{1.5, seconds}, 1)
	r.compare("aside", "c", quantity{1, queries}, "peer", quantity{3, queries}, 0)
	r.budget("slow", "d", quantity{0.1234, seconds}, 0.1)
	r.budget("small", "e", fromKiB("1000000 kB"), 2000)
	r.omit("broken", "a | b\nc")
	var out strings.Builder
	r.print(&out)
	assert.Equal(t, `
| Work | Input | imichi | Peer | Its figure | Ratio | Target | Met |
|---|---|---|---|---|---|---|---|
| rate | a | 12,300/s | peer | 500/s | 24.7× | 20× | yes |
| time | b | 3 s | peer | 1.5 s | 0.5× | 1× | **no** |
| aside | c | 1/s | peer | 3/s | 0.333× |  |  |

| Work | Input | Measured | Budget | Met |
|---|---|---|---|---|
| slow | d | 123 ms | 100 ms | **no** |
| small | e | 1,020 MB | 2,000 MB | yes |

| Not measured | Why |
|---|---|
| broken | a \| b c |
`, out.String())
}

func TestAClientsFailureEndsTheRow(t *testing.T) {
	b, broken := &bench{ctx: t.Context()}, errors.New("broken")
	err := try(func() { b.rate(time.Hour, 3, func(_, _ int) { check(broken) }) })
	assert.ErrorIs(t, err, broken)
}
