package learn

import (
	"context"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/conllu"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// A Passage is a sentence or a paragraph, with whatever is known about it.
type Passage struct {
	lexicon.Passage
	// Shows lists the senses that the text is a dictionary's example of.
	Shows []*lexicon.Sense
	// Tree, if it is set, overrules the analyser's parse. See [Parsed].
	Tree *conllu.Sentence
}

// A Triple is a governor and a dependent, as a text joins them.
type Triple struct {
	Lang                text.Lang
	Governor, Dependent Word
	Case                text.Case // in the active voice
}

// A Word is one end of a triple.
type Word struct {
	text.Lemma
	Shares []Share // the largest first; empty if the word has no concept
	Tagged bool    // its sense was given, or found by disambiguation

	name bool // disambiguation left it out as a name, which no tag undoes
}

// A Reader finds the triples in one language's text: the first half of Kang's
// figure 2. It is safe for concurrent use.
type Reader struct {
	// Model, if it is set, finds the words and chooses their senses. Names, and words
	// that it is not sure of, then have no concept. Without it, a word that has no tag is
	// counted in shares.
	Model *wsd.Model

	dictionary
	analyser   text.Analyser
	vocabulary text.Vocabulary
}

// NewReader reads text by a lexicon whose codes are those of o.
func NewReader(lex *lexicon.Lexicon, o *graph.Ontology) (*Reader, error) {
	analyser, ok := languages.For(lex.Lang)
	if !ok {
		return nil, fmt.Errorf("lexicon %s: there is no analyser for %q", lex.Name, lex.Lang)
	}
	return &Reader{dictionary: newDictionary(lex, o), analyser: analyser, vocabulary: wsd.Vocabulary(lex)}, nil
}

// Triples gives the passage's triples, including those whose words have no concept.
func (r *Reader) Triples(ctx context.Context, p Passage) ([]Triple, error) {
	a := r.analyser.Analyse(p.Text, r.vocabulary)
	if len(a.Arcs) == 0 && p.Tree == nil {
		return nil, nil
	}
	s, err := r.sheet(ctx, a)
	if err != nil {
		return nil, err
	}
	for _, tag := range p.Tags {
		switch i := s.wordIn(tag.Span); {
		case i < 0:
		case tag.Kind != lexicon.Word: // it only looks like a word of the lexicon
			s.words[i].tag(nil)
		case !s.words[i].name:
			s.words[i].tag(r.tagged(tag.Senses))
		}
	}
	for _, sense := range p.Shows {
		if i := s.wordSpelled(spellings(sense)); i >= 0 && !s.words[i].name {
			s.words[i].tag(r.senses[sense.ID])
		}
	}
	if p.Tree != nil {
		return r.treeTriples(s, p.Tree)
	}
	triples := make([]Triple, 0, len(a.Arcs))
	for _, arc := range a.Arcs {
		if g, d := s.wordOf(arc.Governor), s.wordOf(arc.Dependent); g >= 0 && d >= 0 && g != d {
			triples = append(triples, Triple{r.analyser.Lang(), s.words[g], s.words[d], arc.Case})
		}
	}
	return triples, nil
}

// sheet gives the words of an analysis their concepts.
func (r *Reader) sheet(ctx context.Context, a *text.Analysis) (sheet, error) {
	if r.Model != nil {
		return r.disambiguated(ctx, a)
	}
	s := sheet{a, make([]Word, len(a.Words))}
	for i, w := range a.Words {
		s.words[i] = r.word(w.Lemmas, a.Tokens[w.Last].Name)
	}
	return s, nil
}

// word gives the first reading that has concepts. A name has them only if it is
// beyond doubt, since most are spelled like common words by chance.
func (r *Reader) word(lemmas []text.Lemma, name bool) Word {
	for _, l := range lemmas {
		if shares := r.words[l]; len(shares) == 1 || len(shares) > 1 && !name {
			return Word{Lemma: l, Shares: shares}
		}
	}
	return Word{Lemma: lemmas[0]}
}

func (w *Word) tag(shares []Share) { w.Shares, w.Tagged = shares, len(shares) > 0 }

// A sheet is an analysis with the concepts of its words. Its methods give the
// index of a word, or -1.
type sheet struct {
	*text.Analysis
	words []Word
}

func (s sheet) wordOf(token int) int {
	i, _ := slices.BinarySearchFunc(s.Words, token, func(w text.Word, token int) int { return w.Last - token })
	if i == len(s.Words) || s.Words[i].First > token {
		return -1
	}
	return i
}

// overlapping gives the half-open range of the words that overlap a span.
func (s sheet) overlapping(span text.Span) (first, end int) {
	first, _ = slices.BinarySearchFunc(s.Words, span.Start+1, func(w text.Word, offset int) int { return w.End - offset })
	for end = first; end < len(s.Words) && s.Words[end].Start < span.End; {
		end++
	}
	return first, end
}

// wordIn finds the word that a tag is about: the one that begins with its span, and
// has no content word after that.
func (s sheet) wordIn(span text.Span) int {
	if first, end := s.overlapping(span); end == first+1 && s.Words[first].Start == span.Start {
		w := s.Words[first]
		if !slices.ContainsFunc(s.Tokens[w.First:w.Last+1], func(t text.Token) bool { return t.Start >= span.End && t.POS.IsContent() }) {
			return first
		}
	}
	return -1
}

func (s sheet) wordSpelled(spellings []string) int {
	return slices.IndexFunc(s.Words, func(w text.Word) bool {
		return slices.ContainsFunc(w.Lemmas, func(l text.Lemma) bool { return slices.Contains(spellings, l.Spelling) })
	})
}

// Passages gives a lexicon's own text: tagged passages, dictionary examples and
// raw sentences. A text that stands in several places comes once.
func Passages(lex *lexicon.Lexicon) []Passage {
	var passages []Passage
	seen := map[string]int{}
	add := func(p lexicon.Passage) *Passage {
		i, ok := seen[p.Text]
		if !ok {
			i, seen[p.Text], passages = len(passages), len(passages), append(passages, Passage{Passage: p})
		}
		return &passages[i]
	}
	for _, p := range lex.Tagged {
		add(p)
	}
	for i := range lex.Senses {
		for _, example := range lex.Senses[i].Examples {
			p := add(lexicon.Passage{Text: example})
			p.Shows = append(p.Shows, &lex.Senses[i])
		}
	}
	for _, sentence := range lex.Raw {
		add(lexicon.Passage{Text: sentence})
	}
	return passages
}
