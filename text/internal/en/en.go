// Package en analyses English.
//
// The text is cut into tokens, and informal or misspelt ones are respelled. Small
// perceptrons, trained on the UD English EWT treebank, tag the tokens with the
// parts of speech of the Penn Treebank and parse each sentence. Case frames are
// read from the tree. Lemmas come from the tables in this folder, checked against
// the vocabulary. Rules choose the words, and every other listed reading is a rival.
package en

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en/internal/dictionary"
	"github.com/imichi-dev/imichi/text/internal/en/internal/perceptron"
	"github.com/imichi-dev/imichi/text/internal/en/internal/syntax"
)

var (
	//go:embed morphology.tsv
	morphologyTSV string
	//go:embed model/tagger.bin
	tagger string
	//go:embed model/parser.bin
	parser string
	//go:embed model/labeller.bin
	labeller string
	//go:embed model/dictionary.bin
	packedDictionary []byte

	morphology = sync.OnceValue(func() *text.Morphology { return text.NewMorphology(morphologyTSV) })
	english    = sync.OnceValue(func() dictionary.Dictionary { return must.Get(dictionary.Open(packedDictionary)) })
	model      = sync.OnceValue(func() *syntax.Model {
		open := func(data string) *perceptron.Model { return must.Get(perceptron.Open(data)) }
		return &syntax.Model{Tagger: open(tagger), Parser: open(parser), Labeller: open(labeller)}
	})
)

// Analyser is the [text.Analyser] for English. All share one model.
type Analyser struct{}

// Lang implements [text.Analyser].
func (Analyser) Lang() text.Lang { return "en" }

// Morphology implements [text.Analyser].
func (Analyser) Morphology() *text.Morphology { return morphology() }

// Case implements [text.Analyser].
func (Analyser) Case(marker string) text.Case { return tables().caseOf(text.Fold(marker)) }

// Analyse implements [text.Analyser].
func (Analyser) Analyse(original string, vocabulary text.Vocabulary) *text.Analysis {
	s := sheets.Get().(*sheet)
	defer sheets.Put(s)
	s.reset(original, vocabulary)
	for first, number := 0, 0; first < len(s.spans); number++ {
		end := s.sentenceEnd(first)
		model().Analyse(s.words[first:end], &s.scratch, func(i int) { s.review(first + i) })
		for i := first; i < end; i++ {
			if w := &s.words[i]; w.Head >= 0 {
				w.Head += first
			}
			s.tokens[i].Sentence = number
		}
		first = end
	}
	s.link()
	for i := range s.tokens {
		s.describe(i)
	}
	s.findReadings()
	s.findReaches()
	words := text.Join(s.tokens, s)
	s.nameOrigins(words)
	return &text.Analysis{Text: original, Tokens: s.tokens, Words: words, Rivals: s.rivals(words), Arcs: s.arcs()}
}

// A sheet is an analysis in progress. Its slices have an item for each token.
type sheet struct {
	*grammar
	vocabulary text.Vocabulary
	original   string
	normal     text.Normalised

	spans     []text.Span   // in the normal text
	forms     []string      // the words meant, in lower case, with plain marks
	respelled []bool        // the form is not the one written
	words     []syntax.Word // whose heads count from the start of the text
	nodes     []node
	tokens    []text.Token
	readings  [][]text.Lemma // the listed ones of each token alone, the likeliest first
	reaches   []int          // the last token of the longest listed phrase that may begin at each
	unlisted  []uint16       // bit n says that the phrase of each with the next n was sought in vain

	scratch  syntax.Scratch
	pieces   []piece
	lemmas   []text.Lemma
	spelling []byte
}

var sheets = sync.Pool{New: func() any { return &sheet{grammar: tables()} }}

// noWords stands in for a missing vocabulary.
var noWords = text.NewWordList()

func (s *sheet) reset(original string, vocabulary text.Vocabulary) {
	if vocabulary == nil {
		vocabulary = noWords
	}
	// People type an acute accent for an apostrophe, and NFKC would make it a space
	// and a combining mark. The apostrophe put in its place is as long in bytes.
	s.vocabulary, s.original, s.normal = vocabulary, original, text.Normalise(strings.ReplaceAll(original, "´", "ʼ"))
	s.pieces = s.cutAround(s.pieces[:0], s.normal, text.OpaqueSpans(original))
	s.spans, s.forms, s.respelled, s.words = s.spans[:0], s.forms[:0], s.respelled[:0], s.words[:0]
	s.tokens = make([]text.Token, 0, len(s.pieces))
	s.readTokens(s.pieces)
}

// written gives token i as the normal text has it.
func (s *sheet) written(i int) string { return s.normal.Text[s.spans[i].Start:s.spans[i].End] }

// gap gives the white space between token i and the one before it.
func (s *sheet) gap(i int) string { return s.normal.Text[s.spans[i-1].End:s.spans[i].Start] }
