package classify

import (
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// window is how many tokens either side give co-occurring words: Shirai's n.
const window = 20

// A Feature is one fact about a word's context. Only its key is learned; the
// rest lets evidence say what it was.
type Feature struct {
	Key     passage.Key
	kind    featureKind
	token   int32          // or for the kinds in a slot, the link
	Concept dict.ConceptNo // or None
}

type featureKind uint8

const (
	formFeature featureKind = iota
	tagFeature
	pairFeature // of this token and the next that is not the word itself
	slotFeature
	slotWordFeature
	slotConceptFeature
	wordFeature
	conceptFeature
)

// Features are a context's features, in the groups that classifiers draw on.
type Features struct {
	Surface  []Feature // the word's form and the two tokens either side
	Frame    []Feature // its slots, and the words in them
	Patterns []Feature // the concepts in its slots, at three levels
	Words    []Feature // the content words in the window
}

func (c *Context) gatherFeatures() {
	f, p, at := &c.Features, c.Passage, c.At
	*f = Features{f.Surface[:0], f.Frame[:0], f.Patterns[:0], f.Words[:0]}
	near := [...]int32{at.First - 2, at.First - 1, at.Last + 1, at.Last + 2}
	addFeature(&f.Surface, formFeature, passage.Key(len(near)), p.Tokens[at.Last].Form, at.Last, dict.None)
	for n, i := range near {
		t, position := p.Beside(at, i), passage.Key(n)
		addFeature(&f.Surface, formFeature, position, t.Form, i, dict.None)
		addFeature(&f.Surface, tagFeature, position, t.Tag, i, dict.None)
		if n > 0 {
			addFeature(&f.Surface, pairFeature, position, p.Beside(at, near[n-1]).Form.With(t.Form), near[n-1], dict.None)
		}
	}
	for n, l := range c.Links {
		t, slot := c.Linked(l), passage.Key(l.Slot)
		if l.Slot.Syntactic() {
			addFeature(&f.Frame, slotFeature, slot, 0, int32(n), dict.None)
		}
		addFeature(&f.Frame, slotWordFeature, slot, t.Lemma, int32(n), dict.None)
		for _, concept := range c.Lineage(t.Word) {
			addFeature(&f.Patterns, slotConceptFeature, slot, passage.Key(concept), int32(n), concept)
		}
	}
	for i := max(0, at.First-window); i <= min(int32(len(p.Tokens))-1, at.Last+window); i++ {
		if t := &p.Tokens[i]; t.Content && (i < at.First || i > at.Last) {
			addFeature(&f.Words, wordFeature, 0, t.Lemma, i, dict.None)
		}
	}
}

// WindowConcepts gives a feature for the concept of each content word in the window.
func (c *Context) WindowConcepts() (concepts []Feature) {
	for _, f := range c.Features.Words {
		if lineage := c.Lineage(c.Passage.Tokens[f.token].Word); len(lineage) > 0 {
			addFeature(&concepts, conceptFeature, 0, passage.Key(lineage[0]), f.token, lineage[0])
		}
	}
	return concepts
}

// Distance gives how many tokens from the word a feature of its window is: 1 if beside it.
func (c *Context) Distance(f Feature) int32 { return max(c.At.First-f.token, f.token-c.At.Last) }

// WindowConcept gives the feature that a concept has, wherever in the window it is.
func WindowConcept(concept dict.ConceptNo) Feature {
	return newFeature(conceptFeature, 0, passage.Key(concept), dict.None, concept)
}

func newFeature(kind featureKind, where, what passage.Key, token int32, concept dict.ConceptNo) Feature {
	return Feature{where.With(passage.Key(kind)).With(what), kind, token, concept}
}

// addFeature adds a feature to a group that lacks it.
func addFeature(group *[]Feature, kind featureKind, where, what passage.Key, token int32, concept dict.ConceptNo) {
	added := newFeature(kind, where, what, token, concept)
	for _, f := range *group {
		if f.Key == added.Key {
			return
		}
	}
	*group = append(*group, added)
}
