package classify

import (
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/usage"
)

// An Instance is a word to be classified: its context, the senses that it may
// have, and each classifier's verdict on them. One instance serves for word
// after word, and keeps its memory.
type Instance struct {
	*Context
	Analysis  *text.Analysis
	Explain   bool          // verdicts are to have evidence
	LabelLang string        // of the concepts that evidence names
	Words     []dict.WordNo // its readings, the likeliest first
	// Shares has the probability of each reading, or is nil if the caller gave the word.
	Shares []float32
	// Candidates are in the baseline's order, so the first of equals is the one
	// that a tie goes to.
	Candidates []Candidate
	// Revised, if set, is an encoder's verdict on them, which takes the place of auto's.
	Revised *Verdict

	judges   *Judges
	verdicts [Classifiers]Verdict
	narrowed *Instance
}

// A Candidate is a sense that a word may have.
type Candidate struct {
	usage.Count
	Word dict.WordNo
}

// NewInstance gives an instance that the judges classify. It has yet to be
// moved to a word and given candidates.
func NewInstance(r *Resources, judges *Judges) *Instance {
	c := &Context{Resources: r}
	return &Instance{Context: c, judges: judges, narrowed: &Instance{Context: c, judges: judges}}
}

// Propose makes the candidates the senses of the words: all of them, or if ids
// are given, those that have one.
func (in *Instance) Propose(words []dict.WordNo, shares []float32, ids []lexicon.SenseID) {
	in.Words, in.Shares, in.Candidates = words, shares, in.AppendCandidates(in.Candidates[:0], words, ids)
	in.forgetVerdicts()
}

// AppendCandidates appends what [Instance.Propose] would propose.
func (r *Resources) AppendCandidates(list []Candidate, words []dict.WordNo, ids []lexicon.SenseID) []Candidate {
	for _, w := range words {
		earlier := list
		for _, count := range r.Counts.ByWord.At(w) {
			repeated := slices.ContainsFunc(earlier, func(c Candidate) bool { return c.Sense == count.Sense })
			if !repeated && (len(ids) == 0 || slices.Contains(ids, r.Dict.ID(count.Sense))) {
				list = append(list, Candidate{count, w})
			}
		}
	}
	return list
}

// Senses gives those of the candidates.
func (in *Instance) Senses() []dict.SenseNo {
	return lists.Map(in.Candidates, func(c Candidate) dict.SenseNo { return c.Sense })
}

// Among gives the same instance with only some of its candidates. It is valid
// until the next call.
func (in *Instance) Among(chosen []int) *Instance {
	n := in.narrowed
	n.Analysis, n.Words, n.Shares, n.Candidates = in.Analysis, in.Words, in.Shares, n.Candidates[:0]
	for _, i := range chosen {
		n.Candidates = append(n.Candidates, in.Candidates[i])
	}
	n.forgetVerdicts()
	return n
}

// Forget lets go of the text, so that an idle instance does not keep it in memory.
func (in *Instance) Forget() { in.Analysis, in.narrowed.Analysis, in.Passage = nil, nil, nil }

func (in *Instance) forgetVerdicts() {
	in.Revised = nil
	for i := range in.verdicts {
		in.verdicts[i].judged = false
	}
}

// Verdict gives a classifier's verdict, which it works out once.
func (in *Instance) Verdict(c Classifier) *Verdict {
	v := &in.verdicts[c]
	if !v.judged {
		*v = Verdict{By: c, judged: true, Scores: seq.Zeroed(v.Scores, len(in.Candidates))}
		if in.Explain {
			v.Evidence = make([][]Evidence, len(in.Candidates))
		}
		v.Answered = in.judges[c](in, v)
		v.Best = seq.Highest(v.Scores)
	}
	return v
}

// FirstAnswer asks the classifiers in turn, and then the baseline.
func (in *Instance) FirstAnswer(order ...Classifier) *Verdict {
	for _, c := range order {
		if v := in.Verdict(c); v.Answered {
			return v
		}
	}
	return in.Verdict(Baseline)
}

// Inventory is that of the word's likeliest reading, or None.
func (in *Instance) Inventory() usage.InventoryNo { return in.Counts.Inventories[in.Words[0]] }

// InClass gives the candidate that has that index in the inventory, or None.
func (in *Instance) InClass(class int32) int {
	return slices.IndexFunc(in.Candidates, func(c Candidate) bool { return c.Class == class && c.Word == in.Words[0] })
}
