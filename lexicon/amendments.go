package lexicon

import (
	"fmt"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/text"
)

// Amendments are what people have changed in a lexicon since its sources were
// read. The lists take effect in the order of the fields, so a later list may
// name an added sense. Of two items about the same thing, the later stands.
//
// To add a sense whose id and lemma are there already sets only its gloss and its
// concepts, so amendments may be applied again to what was made with them.
type Amendments struct {
	Withdrawn   []Withdrawal
	Added       []Sense // of known words or new ones; each needs an ID, a Lemma and a POS
	Glosses     []GlossChange
	Filings     []Filing
	Merges      []Merge
	Corrections []Correction
}

// IsZero reports whether there are no amendments.
func (a *Amendments) IsZero() bool {
	return len(a.Withdrawn)+len(a.Added)+len(a.Glosses)+len(a.Filings)+len(a.Merges)+len(a.Corrections) == 0
}

// A Withdrawal takes back a sense that earlier amendments added, and that training has
// since seen. It is no error if there is no such sense.
type Withdrawal struct {
	Sense SenseID
	Lemma string // picks one of the words that share the id; empty for all of them
}

// A GlossChange gives a sense another gloss.
type GlossChange struct {
	Sense SenseID
	Lemma string // picks one of the words that share the id; empty for all of them
	Gloss string
}

// A Filing puts a sense under other concepts, in place of those that it had.
type Filing struct {
	Sense    SenseID
	Lemma    string       // picks one of the words that share the id; empty for all of them
	Concepts []graph.Code // the likeliest first; may be empty
}

// A Merge replaces a concept with another, wherever a sense names it.
type Merge struct{ From, Into graph.Code }

// A Correction gives the right answer for one span of a text.
type Correction struct {
	Text      string
	text.Span         // in bytes
	Kind      TagKind // Word, Name, or Grammar for "no word"
	Sense     SenseID // only a Word has one
}

// Surface gives the corrected stretch of the text.
func (c *Correction) Surface() string { return c.Text[c.Start:c.End] }

// Closest gives the index of the lemma that begins most like the corrected
// stretch. It says which word is meant, where several share the sense's id.
func (c *Correction) Closest(lemmas []string) (best int) {
	surface, most := text.Fold(c.Surface()), 0
	for i, lemma := range lemmas {
		lemma, shared := text.Fold(lemma), 0
		for shared < min(len(lemma), len(surface)) && lemma[shared] == surface[shared] {
			shared++
		}
		if lemma == surface {
			return i
		}
		if shared > most {
			best, most = i, shared
		}
	}
	return best
}

// An AmendmentList names one of the lists of [Amendments].
type AmendmentList string

// The lists.
const (
	InAdded       AmendmentList = "added sense"
	InGlosses     AmendmentList = "gloss"
	InFilings     AmendmentList = "filing"
	InMerges      AmendmentList = "merge"
	InCorrections AmendmentList = "correction"
)

// An AmendmentError says why one amendment cannot take effect.
type AmendmentError struct {
	List   AmendmentList
	Index  int // in that list, from 0
	Reason string
}

func (e AmendmentError) Error() string { return fmt.Sprintf("%s %d: %s", e.List, e.Index+1, e.Reason) }
