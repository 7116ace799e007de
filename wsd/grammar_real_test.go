package wsd_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/imichi-dev/imichi/internal/eval"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/notes"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// TestGrammarOnThePacks measures method grammar wherever it answers.
func TestGrammarOnThePacks(t *testing.T) {
	bench := testkit.Bench(t)
	for pack, sets := range map[string][]string{
		"en-wordnet": {"en-dev"}, "ja-jmdict": {"ja-jmdict-dev"}, "ko-krdict": {"ko-sense-dev", "ko-homograph-dev"},
	} {
		t.Run(pack, func(t *testing.T) {
			knowledge := trainPack(t, pack)
			for _, name := range sets {
				n := measureGrammar(t, knowledge, must.Get(eval.Read(filepath.Join(bench, name+".jsonl.gz"), "")))
				t.Logf("%s: answers %g of %g; keeps the right sense %.1f%%, answers it %.1f%%; the baseline there %.1f%%",
					name, n.answered, n.targets, 100*n.kept/n.answered, 100*n.right/n.answered, 100*n.baseline/n.answered)
				if n.answered == 0 || n.right/n.answered < 0.8 {
					t.Errorf("%s: the answer is right less than 80%% of the time", name)
				}
			}
		})
	}
}

// trainPack trains a pack without its raw text, with the benchmarks held out.
func trainPack(t testing.TB, pack string) *kb.KnowledgeBase {
	data, held := testkit.Data(t), must.Get(holdout.Read(testkit.Bench(t)))
	lex := must.Get(packs.Build(t.Context(), pack, packs.Folder(data), held, nil)).Lexicon
	lex.Raw = nil
	notes.Compile(lex)
	return kb.New(toyOntology(), []*kb.Volume{must.Get(kb.Train(t.Context(), lex, toyOntology(), nil))}, nil)
}

type grammarCounts struct{ targets, answered, kept, right, baseline float64 }

func measureGrammar(t *testing.T, knowledge *kb.KnowledgeBase, set *eval.Set) (n grammarCounts) {
	count := func(counter *float64, ok bool) {
		if ok {
			*counter++
		}
	}
	for _, record := range set.Records {
		answer := func(method wsd.Method) []wsd.Word {
			r := wsd.Request{Text: record.Text, Lexicon: knowledge.Volumes[0].Name, Method: method}
			for _, target := range record.Targets {
				r.Targets = append(r.Targets, target.Target)
			}
			return must.Get(knowledge.Disambiguate(t.Context(), r)).Words
		}
		baseline := answer(wsd.Baseline)
		for i, w := range answer(wsd.Grammar) {
			if n.targets++; w.Status != wsd.Chosen {
				continue
			}
			gold := record.Targets[i].Gold
			n.answered++
			count(&n.right, slices.Contains(gold, idOf(w)))
			count(&n.baseline, slices.Contains(gold, idOf(baseline[i])))
			count(&n.kept, slices.ContainsFunc(w.Candidates, func(c wsd.Candidate) bool {
				return c.Score == w.Candidates[0].Score && slices.Contains(gold, c.ID)
			}))
		}
	}
	return n
}
