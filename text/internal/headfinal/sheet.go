package headfinal

import (
	"iter"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// A Sheet is an analysis in progress.
type Sheet struct {
	Tokens  []text.Token
	Marks   []Mark  // one for each token
	Glosses []Gloss // in text order, with their spans in the original text

	*resources
	vocabulary text.Vocabulary
	original   string
	layers     []text.Normalised // each rewrites the one before, and the first the original
	normal     string            // the text of the last layer
	cased      bool              // the text has capitals
	sentence   string            // the one being cut
	offset     int               // where it begins in the normal text
	proposals  []Respelling
	rivals     []rival
	nouns      []text.KnownNoun
	offers     []text.Word
	lemmas     []text.Lemma // shared by the offers
	scratch    []text.Lemma
	expected   []string // spellings to prefetch
	search     lattice.Search
	parser     parser
}

// A Mark is what the analysis knows of a token besides what it reports.
type Mark struct {
	Class
	text.Span            // in the normal text
	Spaced    bool       // a space or the start of a sentence comes before it
	Entry     lattice.ID // the dictionary entry that it is part of
	respelled bool       // it is not written as it stands in the normal text
	rivals    int        // the first rival that does not start before it
}

// A rival is a content morpheme that another close cut of the text has.
type rival struct {
	text.Lemma
	text.Span
	behind int
}

func (s *Sheet) reset(r *resources, original string, vocabulary text.Vocabulary) {
	clear(s.offers)
	clear(s.layers)
	s.resources, s.vocabulary, s.original = r, vocabulary, original
	s.Tokens, s.Glosses, s.lemmas, s.normal, s.sentence = nil, nil, nil, "", ""
	s.Marks, s.nouns, s.rivals, s.offers, s.layers = s.Marks[:0], s.nouns[:0], s.rivals[:0], s.offers[:0], s.layers[:0]
}

// addLayer makes a rewritten text the one that is read.
func (s *Sheet) addLayer(n text.Normalised) {
	if n.Text != s.normal {
		s.layers, s.normal = append(s.layers, n), n.Text
	}
}

// source gives the span of the original text that a span of the normal text comes from.
func (s *Sheet) source(at text.Span) text.Span {
	for _, layer := range slices.Backward(s.layers) {
		at = layer.Original(at.Start, at.End)
	}
	return at
}

// InSentence gives the place of token i in the latest sentence.
func (s *Sheet) InSentence(i int) int { return s.Marks[i].Start - s.offset }

// Written gives a span of the original text, folded.
func (s *Sheet) Written(at text.Span) string { return text.Fold(s.original[at.Start:at.End]) }

func (s *Sheet) fold(normal string) string {
	if s.cased {
		return strings.ToLower(normal)
	}
	return normal
}

func (s *Sheet) folded(start, end int) string { return s.fold(s.normal[start:end]) }

// Lookup gives the parts of speech under which the vocabulary, if there is one,
// lists a spelling.
func (s *Sheet) Lookup(spelling string) text.POSSet {
	if s.vocabulary == nil || spelling == "" {
		return 0
	}
	return s.vocabulary.Lookup(spelling)
}

// Entries gives the first morpheme of each dictionary entry that has the surface.
func (s *Sheet) Entries(surface string) iter.Seq[Morpheme] {
	return func(yield func(Morpheme) bool) {
		for id, end := s.dictionary.Find(surface); id < end; id++ {
			if !yield(s.dictionary.entry(id, surface).At(0)) {
				return
			}
		}
	}
}

// Dictionary gives the language's dictionary.
func (s *Sheet) Dictionary() *lattice.Dictionary { return &s.dictionary.Dictionary }

// Known reports whether token i is part of a dictionary entry, and no unknown word.
func (s *Sheet) Known(i int) bool { return s.dictionary.Known(s.Marks[i].Entry) }

// Usual gives the usual spelling of token i's lemma, if it is written as it is read.
func (s *Sheet) Usual(i int) string { return s.dictionary.entry(s.Marks[i].Entry, "").At(0).Usual() }

// Surface gives the folded text of some tokens.
func (s *Sheet) Surface(first, last int) string {
	return s.folded(s.Marks[first].Start, s.Marks[last].End)
}

// Spelling gives the folded text of some tokens with the last in its dictionary
// form. It is empty if the last is fused with the one before.
func (s *Sheet) Spelling(first, last int) string {
	switch t := &s.Tokens[last]; {
	case first == last:
		return t.Lemma
	case s.Marks[last].Start < s.Marks[last-1].End:
		return ""
	case t.Lemma == t.Form:
		return s.Surface(first, last)
	default:
		return s.folded(s.Marks[first].Start, s.Marks[last].Start) + t.Lemma
	}
}

// Add appends the spelling under each of the parts of speech that the vocabulary
// lists for it, unless lemmas has that reading already.
func (s *Sheet) Add(lemmas []text.Lemma, spelling string, parts ...text.POS) []text.Lemma {
	listed := s.Lookup(spelling)
	if listed == 0 {
		return lemmas
	}
	for _, pos := range parts {
		if l := (text.Lemma{Spelling: spelling, POS: pos}); listed.Has(pos) && !slices.Contains(lemmas, l) {
			lemmas = append(lemmas, l)
		}
	}
	return lemmas
}

// At gives the mark of the token some steps from token i in its sentence, or
// that of a full stop if there is none.
func (s *Sheet) At(i, steps int) Mark {
	if j := i + steps; j >= 0 && j < len(s.Tokens) && s.Tokens[j].Sentence == s.Tokens[i].Sentence {
		return s.Marks[j]
	}
	return Mark{Class: Class{Role: Stop}, Spaced: true}
}
