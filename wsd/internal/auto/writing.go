package auto

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// writing is how a word is written in its text.
type writing struct {
	reading     string // the analyser's, of its first token
	furigana    bool   // the text itself gives that reading
	hanja       rune   // the first in the brackets that follow it, or 0
	name        bool
	afterNumber bool
	leaning     bool // it touches a content word
	kana        bool
	// analysed are the analyser's words there, if the caller gave the lemma.
	analysed []dict.WordNo
}

func readWriting(in *classify.Instance) (w writing) {
	a, at := in.Analysis, in.At
	first, last := &a.Tokens[at.First], &a.Tokens[at.Last]
	w.reading, w.name = first.Reading, last.Name
	w.kana = first.Reading != "" && !strings.ContainsFunc(a.Text[first.Start:last.End], isHan)
	if in.Shares == nil {
		span := text.Span{Start: first.Start, End: last.End}
		if word := passage.BestReading(a, span, func(w *text.Word) bool { return passage.PlaceOf(w) == at }); word != nil {
			w.analysed = in.Dict.AppendWords(nil, word.Lemmas)
		}
	}
	if in.Passage.InSentence(at, at.First-1) {
		before := &a.Tokens[at.First-1]
		w.afterNumber, w.leaning = before.Number, before.End == first.Start && (before.POS == text.Noun || before.Number)
	}
	if in.Passage.InSentence(at, at.Last+1) {
		after := &a.Tokens[at.Last+1]
		w.leaning = w.leaning || after.Start == last.End && after.POS == text.Noun
	}
	switch r := firstInBrackets(a.Text, text.Span{Start: first.Start, End: last.End}); {
	case isHan(r):
		w.hanja, _ = utf8.DecodeRuneInString(text.Fold(string(r)))
	case unicode.In(r, unicode.Hiragana, unicode.Katakana):
		w.furigana = true
	}
	return w
}

func isHan(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) }

// firstInBrackets gives the character after a bracket that opens inside a word or
// straight after it, or else 0.
func firstInBrackets(s string, word text.Span) rune {
	opened := false
	for i, r := range s[word.Start:] {
		if opened {
			return r
		}
		if opened = r != '「' && r != '『' && unicode.Is(unicode.Ps, r); !opened && word.Start+i >= word.End {
			break
		}
	}
	return 0
}

// spellingSignals compare the way that a word is written with each sense's.
var spellingSignals = []signal{
	{
		name: "analysis", usual: 1, quick: true, prior: true,
		against: "the span is likelier to be this sense's word than the runner-up's",
		measure: func(m *measurer, c candidate) float32 {
			const laterReading = -2 // about the log of its share, where nothing has worked that out
			reading := slices.Index(m.Words, c.Word)
			if m.Shares == nil || reading == 0 {
				return laterReading * f32.Indicator(reading > 0)
			}
			return f32.Log(m.Shares[reading] / m.Shares[0])
		},
	},
	{
		name: "written", usual: 2, quick: true, prior: true,
		against: "the runner-up is no sense of the word that the analyser finds here",
		measure: func(m *measurer, c candidate) float32 {
			listed := func(w dict.WordNo) bool { return slices.Contains(m.Dict.WordSenses.At(w), c.Sense) }
			return -f32.Indicator(len(m.writing.analysed) > 0 && !slices.ContainsFunc(m.writing.analysed, listed))
		},
	},
	{
		name: "spelling", usual: 0.5, quick: true, prior: true,
		against: "the word is spelled as this sense's headword, and not as the runner-up's",
		measure: func(m *measurer, c candidate) float32 {
			return -f32.Indicator(m.sense(c).Spelling != m.Dict.Words[c.Word].Spelling)
		},
	},
	{
		name: "rare-spelling", usual: 1.5, quick: true, prior: true,
		against: "the lexicon marks the runner-up as seldom spelled like this",
		measure: func(m *measurer, c candidate) float32 { return -f32.Indicator(m.Dict.RarelySpelled(c.Sense, c.Word)) },
	},
	{
		name: "reading", usual: 1, quick: true, prior: true,
		wording: "the analyser's reading of the word begins more like this sense's than the runner-up's",
		measure: sameReading,
	},
	{
		name: "furigana", usual: 10, quick: true,
		wording: "the reading in brackets begins more like this sense's than the runner-up's",
		measure: func(m *measurer, c candidate) float32 {
			if !m.writing.furigana {
				return 0
			}
			return sameReading(m, c)
		},
	},
	{
		name: "hanja", usual: 10, quick: true,
		wording: "the first hanja in brackets is in this sense's origin, and not in the runner-up's",
		measure: func(m *measurer, c candidate) float32 {
			return f32.Indicator(m.writing.hanja != 0 && strings.ContainsRune(m.Dict.Strings.At(m.sense(c).Origin), m.writing.hanja))
		},
	},
}

// sameReading is half for each of the first two characters that the readings
// share. Inflection seldom changes those.
func sameReading(m *measurer, c candidate) (same float32) {
	read, listed := m.writing.reading, m.Dict.Strings.At(m.sense(c).Reading)
	for same < 1 && m.writing.reading != "" {
		r, size := utf8.DecodeRuneInString(read)
		if l, _ := utf8.DecodeRuneInString(listed); l != r {
			break
		}
		read, listed, same = read[size:], listed[size:], same+0.5
	}
	return same
}
