package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A Resolver turns rows into passages tagged with one edition of a dictionary.
type Resolver struct {
	byHash map[string][]*lexicon.Sense
	// Lost counts the labels left out because a sense has been reworded or removed.
	Lost int
}

// NewResolver indexes a dictionary's senses.
func NewResolver(senses []lexicon.Sense) *Resolver {
	r := &Resolver{byHash: make(map[string][]*lexicon.Sense, len(senses))}
	for i := range senses {
		hash := Ref(&senses[i]).Hash
		r.byHash[hash] = append(r.byHash[hash], &senses[i])
	}
	return r
}

// Passage tags a row's sentence. If a label is lost, the passage no longer
// claims to cover all words.
func (r *Resolver) Passage(row Row, sentence string) (lexicon.Passage, error) {
	p := lexicon.Passage{Text: sentence, Coverage: lexicon.AllWords, Sample: row.Sample}
	offsets := text.NewOffsets(sentence, text.Codepoint)
	for _, l := range row.Labels {
		start, startErr := offsets.ToByte(l.Start)
		end, endErr := offsets.ToByte(l.End)
		if err := errors.Join(startErr, endErr); err != nil {
			return p, fmt.Errorf("the labels of %s %s: %w", row.Source, row.Sentence, err)
		}
		tag := lexicon.Tag{Span: text.Span{Start: start, End: end}, Kind: l.Kind}
		if r.addSenses(&tag, l.Senses) {
			p.Tags = append(p.Tags, tag)
		} else {
			r.Lost++
			p.Coverage = lexicon.SomeWords
		}
	}
	return p, nil
}

// addSenses reports whether all the senses were found. The tag gets the lemma of the first.
func (r *Resolver) addSenses(tag *lexicon.Tag, refs []SenseRef) bool {
	for i, ref := range refs {
		s := r.Find(ref)
		if s == nil {
			return false
		}
		if tag.Senses = append(tag.Senses, s.ID); i == 0 {
			tag.Lemma = s.Lemma
		}
	}
	return true
}

// Find gives the sense that still says the same, or nil. Of several it takes the
// one with the same id, or else the only one of the same entry.
func (r *Resolver) Find(ref SenseRef) *lexicon.Sense {
	alike := r.byHash[ref.Hash]
	if i := slices.IndexFunc(alike, func(s *lexicon.Sense) bool { return s.ID == ref.ID }); i >= 0 {
		return alike[i]
	}
	if len(alike) > 1 {
		alike = lists.Filter(alike, func(s *lexicon.Sense) bool { return strings.HasPrefix(string(ref.ID), s.Entry+".") })
	}
	if len(alike) != 1 {
		return nil
	}
	return alike[0]
}
