package train

import (
	"context"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/auto"
)

// An Ablation gives a lexicon's model again and again, each time without some of
// auto's signals.
type Ablation struct{ trainer *trainer }

// Ablate trains a lexicon once, as [Run] does.
func Ablate(ctx context.Context, lex *lexicon.Lexicon, o *graph.Ontology) (Ablation, error) {
	t, err := run(ctx, lex, o, func(string) {})
	return Ablation{t}, err
}

// Without fits auto's rankers again, blind to the named signals.
func (a Ablation) Without(signals ...string) (Result, error) {
	for _, name := range signals {
		if !slices.Contains(auto.SignalNames(), name) {
			return Result{}, fmt.Errorf("there is no signal %q; there are %q", name, auto.SignalNames())
		}
	}
	t := a.trainer
	t.fitRankers(signals...)
	return t.result(), nil
}
