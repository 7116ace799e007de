package classify

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// Neighbours gives the words in the window as a reader would name them: each with
// the particles and endings that are written against it. A function word that
// stands alone is given only where a feature can see it.
func (in *Instance) Neighbours() (neighbours []passage.Place) {
	const surfaceReach = 2 // of the surface features
	tokens, at := in.Analysis.Tokens, in.At
	for i := max(0, at.First-window); i <= min(int32(len(tokens))-1, at.Last+window); i++ {
		t, last := &tokens[i], len(neighbours)-1
		own := t.Start < tokens[at.Last].End && t.End > tokens[at.First].Start // fused tokens too
		switch content := t.POS != text.NoPOS; {
		case own || !strings.ContainsFunc(t.Form, text.IsAlphanumeric):
		case last >= 0 && neighbours[last].Last == i-1 && t.Start <= tokens[i-1].End && (!content || tokens[i-1].POS != text.NoPOS):
			neighbours[last].Last = i
		case content || i >= at.First-surfaceReach && i <= at.Last+surfaceReach:
			neighbours = append(neighbours, passage.Place{First: i, Last: i})
		}
	}
	return neighbours
}

// Written gives the text of a place.
func (in *Instance) Written(at passage.Place) string {
	return in.Analysis.Text[in.Analysis.Tokens[at.First].Start:in.Analysis.Tokens[at.Last].End]
}

// unknownWord is a spelling that no lexicon has.
const unknownWord = "\uFFFD"

// VerdictWithout gives what a classifier would say if some other words of the text
// were unknown ones, in the same parts of speech and cases. It hides those words in
// the passage while it runs, so nothing else may read the passage meanwhile.
func (in *Instance) VerdictWithout(c Classifier, hidden ...passage.Place) *Verdict {
	for _, at := range hidden {
		numbered, analysed := in.Passage.Tokens[at.First:at.Last+1], in.Analysis.Tokens[at.First:at.Last+1]
		defer copy(numbered, slices.Clone(numbered))
		defer copy(analysed, slices.Clone(analysed))
		for i := range numbered {
			n, a, key := &numbered[i], &analysed[i], passage.KeyOf(unknownWord)
			n.Form, n.Lemma, n.Word, n.Term = key, key, dict.None, dict.None
			a.Form, a.Lemma, a.Reading = unknownWord, unknownWord, ""
		}
	}
	other := NewInstance(in.Resources, in.judges)
	other.Analysis, other.Words, other.Shares, other.Candidates = in.Analysis, in.Words, in.Shares, in.Candidates
	other.MoveTo(in.Passage, in.At)
	return other.Verdict(c)
}
