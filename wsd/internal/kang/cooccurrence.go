package kang

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/usage"
)

// Cooccurrences is the second and third stages: how often each feature went
// with each sense of a word.
type Cooccurrences struct {
	Counts flat.Lists[usage.InventoryNo, featureCount] // sorted by key, then class
}

// A featureCount says in how many uses of one of a word's senses a feature was seen.
type featureCount struct {
	Key          passage.Key
	Class, Count uint16
}

// LearnCooccurrences counts the features of the uses.
func LearnCooccurrences(set *classify.TrainingSet) Cooccurrences {
	return Cooccurrences{flat.Join[usage.InventoryNo](classify.ByInventory(set, func(uses iter.Seq2[*classify.Context, int32]) (counts []featureCount) {
		var seen []uint64 // a key above a class, which sorts quickly
		for c, class := range uses {
			for _, group := range [...][]classify.Feature{c.Features.Patterns, c.Features.Words, c.WindowConcepts()} {
				for _, f := range group {
					seen = append(seen, uint64(f.Key)<<16|uint64(class))
				}
			}
		}
		slices.Sort(seen)
		for same := range seq.Runs(seen, func(pair uint64) uint64 { return pair }) {
			counts = append(counts, featureCount{passage.Key(same[0] >> 16), uint16(same[0]), uint16(len(same))})
		}
		return counts
	}))}
}

// each calls visit for each of the features and each candidate that it was seen
// with, giving how often, and how often it was seen with any sense.
func (co *Cooccurrences) each(in *classify.Instance, features []classify.Feature, visit func(f classify.Feature, candidate int, count, total float32)) {
	inventory := in.Inventory()
	if inventory == dict.None {
		return
	}
	all := co.Counts.At(inventory)
	for _, f := range features {
		start, _ := slices.BinarySearchFunc(all, f.Key, func(n featureCount, k passage.Key) int { return cmp.Compare(n.Key, k) })
		end, total := start, float32(0)
		for ; end < len(all) && all[end].Key == f.Key; end++ {
			total += float32(all[end].Count)
		}
		for _, n := range all[start:end] {
			if i := in.InClass(int32(n.Class)); i != dict.None {
				visit(f, i, float32(n.Count), total)
			}
		}
	}
}

// JudgePatterns is the paper's local syntactic patterns. A sense scores by the
// pattern that most surely marked it in training.
func (co *Cooccurrences) JudgePatterns(in *classify.Instance, v *classify.Verdict) bool {
	co.each(in, in.Features.Patterns, func(f classify.Feature, i int, count, total float32) {
		// The higher a concept stands, the more uses it takes to trust it: a leaf's
		// height is 1.
		height := float32(dict.Levels + 1 - len(in.Dict.Lineage(f.Concept)))
		if sure := count / (total + height*height); sure > v.Scores[i] {
			v.Scores[i] = sure
			if in.Explain {
				v.Evidence[i] = []classify.Evidence{countEvidence(in, f, count, total, sure)}
			}
		}
	})
	return v.Discriminates()
}

// JudgeWords is the paper's unordered co-occurring words. It weighs them, and
// their concepts at half the weight, by naive Bayes, and scores each sense by
// its probability.
func (co *Cooccurrences) JudgeWords(in *classify.Instance, v *classify.Verdict) bool {
	const smoothing = 8 // as if so many more uses had shown that a feature says nothing
	all := in.Counts.Seen(in.Words[0])
	counted := min(all, classify.MaxUses)
	var known float32 // the weight of the features that training saw
	var last passage.Key
	for n, group := range [...][]classify.Feature{in.Features.Words, in.WindowConcepts()} {
		weight := 1 / float32(n+1)
		co.each(in, group, func(f classify.Feature, i int, count, total float32) {
			if f.Key != last {
				known, last = known+weight, f.Key
			}
			gain := weight * f32.LogCount(count/total*counted/smoothing)
			v.Scores[i] += gain
			if in.Explain {
				v.Note(i, countEvidence(in, f, count, total, gain))
			}
		})
	}
	if known == 0 {
		return false
	}
	for i, c := range in.Candidates {
		uses := c.Uses() * counted / max(all, 1)
		v.Scores[i] += f32.LogCount(uses) - known*f32.LogCount(uses/smoothing)
	}
	rank.Softmax(v.Scores)
	return true
}

func countEvidence(in *classify.Instance, f classify.Feature, count, total, score float32) classify.Evidence {
	e := classify.Evidence{Text: fmt.Sprintf("%s went with this sense in %g of %g uses", in.Describe(f), count, total), Score: score}
	if f.Concept != dict.None {
		e.Concepts = []graph.ID{in.Dict.Node(f.Concept)}
	}
	return e
}
