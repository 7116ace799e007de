package wsd_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

var (
	drawnLemmas = []string{"bank", "bat", "moth", "swing", "swaption", "blorp", "hot bank"}
	drawnCodes  = []graph.Code{"011", "051", "052", "771", "97", "F", "F1", "gone"}
	drawnIDs    = []lexicon.SenseID{"bank.shore", "bank.lender", "bat.club", "moth.1", "swing.1", "new.1", "new.2", "new.3"}
)

// drawAmendments draws amendments to the toy lexicon's senses, some of them impossible.
func drawAmendments(t *rapid.T) (a lexicon.Amendments) {
	id, code, lemma := rapid.SampledFrom(drawnIDs), rapid.SampledFrom(drawnCodes), rapid.SampledFrom(drawnLemmas)
	for i := range rapid.IntRange(0, 12).Draw(t, "n") {
		id, codes, gloss := id.Draw(t, "id"), rapid.SliceOfN(code, 0, 2).Draw(t, "codes"), fmt.Sprint("gloss ", i)
		switch rapid.IntRange(0, 5).Draw(t, "kind") {
		case 0:
			a.Withdrawn = append(a.Withdrawn, lexicon.Withdrawal{Sense: id})
		case 1:
			a.Glosses = append(a.Glosses, lexicon.GlossChange{Sense: id, Gloss: gloss})
		case 2:
			a.Filings = append(a.Filings, lexicon.Filing{Sense: id, Concepts: codes})
		case 3:
			a.Merges = append(a.Merges, lexicon.Merge{From: code.Draw(t, "from"), Into: code.Draw(t, "into")})
		default:
			pos := rapid.SampledFrom([]text.POS{text.Noun, text.Verb, text.Adj}).Draw(t, "pos")
			a.Added = append(a.Added, lexicon.Sense{ID: id, Lemma: lemma.Draw(t, "lemma"), POS: pos.Set(), Gloss: gloss, Concepts: codes, Translations: []string{"x"}})
		}
	}
	return a
}

// contents writes out what a model's look-ups give, apart from what depends on counts.
func contents(m *wsd.Model) (lines []string) {
	spellings, total := m.Complete("", 100)
	lines = append(lines, fmt.Sprint(spellings, total))
	for _, spelling := range spellings {
		for _, s := range m.Lookup(spelling) {
			lines = append(lines, fmt.Sprint(spelling, s.ID, s.Gloss, s.POS, s.Concepts, s.Coding, len(m.Senses(s.ID))))
		}
	}
	for _, code := range drawnCodes {
		lines = append(lines, fmt.Sprint(code, slices.Sorted(slices.Values(membersOf(m, code)))))
	}
	return append(lines, fmt.Sprint(len(m.Translated("x"))))
}

func TestAnAmendedModelHoldsWhatTrainingOnTheAmendedLexiconWould(t *testing.T) {
	o, stored := grownOntology(), must.Get(toy().Volumes[0].Model())
	base, untouched := toyModel(), bytes.Clone(stored)
	first := contents(base)
	testkit.Property(t, func(t *rapid.T) {
		a := drawAmendments(t)
		m, errs := base.Amend(a)
		lex, sameErrs := toyLexicon().Amended(a, o)
		require.Equal(t, sameErrs, errs)
		lex.Tagged = nil // which only slows training
		trained := open(must.Get(kb.Train(context.Background(), lex, o, nil)), o)
		require.Equal(t, contents(trained), contents(m))

		a.Withdrawn = nil
		again, _ := trained.Amend(a)
		require.Equal(t, contents(m), contents(again), "amending what was trained with the amendments")
		for _, method := range wsd.Methods() {
			r := wsd.Request{Text: "Hot banks blorped the swaption, and a moth swings the bat at the bank.", Method: method, Explain: true}
			must.Get(m.Disambiguate(context.Background(), r))
		}
		reverted, _ := m.Amend(lexicon.Amendments{})
		require.Equal(t, first, contents(reverted))
	})
	require.Equal(t, untouched, stored)
}

func TestAmendingLikeAnEarlierModelChangesNothing(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		before := drawAmendments(t)
		after := before
		if rapid.Bool().Draw(t, "other amendments") {
			after = drawAmendments(t)
		}
		after.Corrections = []lexicon.Correction{correction("The [bank] swings.", "bank.shore")}
		ontologies := rapid.SampledFrom([]*graph.Ontology{toy().Ontology, grownOntology()})
		earlier, _ := open(toy().Volumes[0], ontologies.Draw(t, "earlier")).Amend(before)
		base := open(toy().Volumes[0], ontologies.Draw(t, "later"))

		want, wantErrs := base.Amend(after)
		got, errs := base.AmendLike(earlier, after)
		require.Equal(t, wantErrs, errs)
		require.Equal(t, contents(want), contents(got))
		r := wsd.Request{Text: "The bank swings. A moth blorps the swaption.", Explain: true}
		require.Equal(t, must.Get(want.Disambiguate(t.Context(), r)), must.Get(got.Disambiguate(t.Context(), r)))
	})
}

func TestAnySpanCanBeCorrected(t *testing.T) {
	texts := map[text.Lang][]string{
		"en": {"The bank lent money.", "He gave up the ﬁne bats", "See https://example.com/a?b, 12.5%!", "Don't"},
		"ja": {"橋（はし）を渡った。", "電話をかけさせられた", "㍿の本を３冊読む！", "ｶﾞｽが止まる。"},
		"ko": {"배를 타고 갔다.", "편지를 썼어요", "눈(雪)이 3번 왔다!"},
	}
	testkit.Property(t, func(t *rapid.T) {
		lang := rapid.SampledFrom([]text.Lang{"en", "ja", "ko"}).Draw(t, "lang")
		base, sentence := starterModel(lang), rapid.SampledFrom(texts[lang])
		var corrections []lexicon.Correction
		for range rapid.IntRange(1, 3).Draw(t, "n") {
			s := []rune(sentence.Draw(t, "sentence"))
			start := rapid.IntRange(0, len(s)-1).Draw(t, "start")
			end := rapid.IntRange(start+1, min(len(s), start+6)).Draw(t, "end")
			answer := rapid.SampledFrom([]lexicon.SenseID{aName, noWord, base.Summary(0).ID, base.Summary(500).ID}).Draw(t, "answer")
			corrections = append(corrections, correction(string(s[:start])+"["+string(s[start:end])+"]"+string(s[end:]), answer))
		}
		m, errs := base.Amend(lexicon.Amendments{Corrections: corrections})
		last := corrections[len(corrections)-1]
		if len(errs) > 0 || strings.ContainsRune(last.Surface(), 'ｶ') != strings.ContainsRune(last.Surface(), 'ﾞ') {
			t.Skip("a blank span, or half of a letter")
		}
		before := rapid.SampledFrom([]string{"", "…\n\n"}).Draw(t, "before")
		r := wsd.Request{Text: before + last.Text + "\n\n" + sentence.Draw(t, "after"), Offsets: text.Byte, Explain: true}
		start := len(before) + last.End - len(strings.TrimLeftFunc(last.Surface(), unicode.IsSpace))
		end := start + len(strings.TrimSpace(last.Surface()))
		var over []wsd.Word
		for _, w := range must.Get(m.Disambiguate(context.Background(), r)).Words {
			if w.Start < end && start < w.End {
				over = append(over, w)
			}
		}
		if last.Kind == lexicon.Grammar {
			require.Empty(t, over)
		} else {
			require.Len(t, over, 1)
			require.Equal(t, []any{start, end, last.Sense, wsd.Corrected}, []any{over[0].Start, over[0].End, idOf(over[0]), over[0].Method})
		}

		r.Words = wsd.AllWords
		covered := 0
		for _, w := range must.Get(m.Disambiguate(context.Background(), r)).Words {
			require.GreaterOrEqual(t, w.Start, covered, "words overlap")
			require.False(t, strings.ContainsFunc(r.Text[covered:w.Start], unicode.IsLetter), "a letter is in no word")
			if covered = w.End; w.Phrase != nil {
				covered = w.Phrase.End
			}
		}
	})
}
