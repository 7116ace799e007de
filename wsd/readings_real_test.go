package wsd_test

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/ikawaha/kagome-dict/ipa"
	"github.com/ikawaha/kagome/v2/tokenizer"
	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

var (
	readingsSplit = flag.String("split", "test", "the split on which to score readings; any but test lists the errors")
	packStore     = flag.String("store", "", "a store that has the packs, with the benchmarks held out, to save training them")
)

// TestReadingsOnWikipedia scores readings on the Wikipedia Annotated Corpus.
//
// The corpus cuts words otherwise than we do, so readings are compared over the
// shortest stretches whose ends both cuts share. Each of the corpus's words with
// kanji is right if all of its stretch is.
func TestReadingsOnWikipedia(t *testing.T) {
	sentences := testkit.WikipediaCorpus(t, *readingsSplit)
	knowledge, kagome := realPack(t, "ja-jmdict"), must.Get(tokenizer.New(ipa.Dict()))
	var words, ours, kagomes float64
	for _, block := range sentences {
		s, gold := goldReadings(block)
		r := wsd.Request{Text: s, Lexicon: "ja-jmdict", Words: wsd.AllWords, Offsets: text.Byte}
		var answered, analysed []text.Ruby
		for _, w := range must.Get(knowledge.Disambiguate(t.Context(), r)).Words {
			answered = append(answered, text.Ruby{Span: text.Span{Start: w.Start, End: w.End}, Text: w.Reading})
			for _, ruby := range w.Ruby {
				if ruby.Start >= w.End {
					answered = append(answered, text.Ruby{Span: text.Span{Start: ruby.Start, End: ruby.End}, Text: ruby.Text})
				}
			}
		}
		for _, token := range kagome.Tokenize(s) {
			reading, _ := token.Reading()
			analysed = append(analysed, text.Ruby{Span: text.Span{Start: token.Position, End: token.Position + len(token.Surface)}, Text: reading})
		}
		all, right, wrong := scoreReadings(s, gold, answered)
		_, alone, _ := scoreReadings(s, gold, analysed)
		words, ours, kagomes = words+all, ours+right, kagomes+alone
		if *readingsSplit != "test" && wrong != nil {
			t.Log(strings.Join(wrong, "\n"))
		}
	}
	t.Logf("%g words with kanji: %.2f%% are read right, and %.2f%% by kagome alone", words, 100*ours/words, 100*kagomes/words)
	assert.GreaterOrEqual(t, ours/words, 0.96)
	assert.Greater(t, ours, kagomes)
}

// realPack gives a knowledge base that has a pack: the given store's, or else one that it trains.
func realPack(t testing.TB, pack string) *kb.KnowledgeBase {
	if *packStore == "" {
		return trainPack(t, pack)
	}
	engine := must.Get(imichi.Open(t.Context(), imichi.Options{Store: *packStore, Lazy: true}))
	t.Cleanup(func() { assert.NoError(t, engine.Close()) })
	return engine.KnowledgeBase()
}

// goldReadings gives a sentence and its words' readings, with a slash between alternatives.
func goldReadings(block string) (s string, gold []text.Ruby) {
	for line := range strings.Lines(block) {
		if f := strings.Split(line, " "); len(f) > 10 && !slices.Contains([]string{"#", "*", "+"}, f[0]) {
			gold = append(gold, text.Ruby{Span: text.Span{Start: len(s), End: len(s) + len(f[0])}, Text: f[1]})
			s += f[0]
		}
	}
	return s, gold
}

func scoreReadings(s string, gold, got []text.Ruby) (all, right float64, wrong []string) {
	start, withKanji, allowed := 0, 0.0, []string{""}
	for _, g := range gold {
		if strings.ContainsFunc(s[g.Start:g.End], func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			withKanji++
		}
		var longer []string
		for reading := range strings.SplitSeq(g.Text, "/") {
			for _, before := range allowed {
				longer = append(longer, before+soundOf(reading))
			}
		}
		if allowed = longer; slices.ContainsFunc(got, func(r text.Ruby) bool { return r.Start < g.End && g.End < r.End }) {
			continue
		}
		reading, at := "", start
		for _, r := range got {
			if start <= r.Start && r.End <= g.End && r.Text != "" {
				reading, at = reading+s[at:r.Start]+r.Text, r.End
			}
		}
		if reading = soundOf(reading + s[at:g.End]); slices.Contains(allowed, reading) {
			right += withKanji
		} else if withKanji > 0 {
			wrong = append(wrong, s[start:g.End]+" is "+allowed[0]+", not "+reading)
		}
		all, start, withKanji, allowed = all+withKanji, g.End, 0, []string{""}
	}
	return all, right, wrong
}

// soundOf gives the letters of a reading, with katakana as hiragana.
func soundOf(reading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'ァ' <= r && r <= 'ヶ':
			return r - 'ァ' + 'ぁ'
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return r
		}
		return -1
	}, text.Fold(reading))
}
