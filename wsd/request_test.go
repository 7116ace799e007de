package wsd_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

func target(start, end int, r wsd.Reading) []wsd.Target {
	return []wsd.Target{{Start: start, End: end, Reading: r}}
}

func TestBadRequestsNameTheField(t *testing.T) {
	const secret = "🍣 secret bank"
	for i, c := range []struct {
		field string
		r     wsd.Request
	}{
		{"text", wsd.Request{}},
		{"text", wsd.Request{Text: "secret\xff"}},
		{"text", wsd.Request{Tokens: []wsd.CallerToken{{Surface: "secret\xff"}}}},
		{"text", wsd.Request{Text: strings.Repeat("é", text.MaxLength+1)}},
		{"method", wsd.Request{Text: secret, Method: "best"}},
		{"offsets", wsd.Request{Text: secret, Offsets: "words"}},
		{"min_confidence", wsd.Request{Text: secret, MinConfidence: math.NaN()}},
		{"lexicon", wsd.Request{Text: secret, Lexicon: "other"}},
		{"lang", wsd.Request{Text: secret, Lang: "fr"}},
		{"lang", wsd.Request{Text: "눈이 온다"}},
		{"lang", wsd.Request{Text: secret, Lang: "ko", Lexicon: "toy"}},
		{"targets[0].start", wsd.Request{Text: secret, Offsets: text.UTF16, Targets: target(1, 2, wsd.Reading{})}},
		{"targets[0].end", wsd.Request{Text: secret, Targets: target(9, 14, wsd.Reading{})}},
		{"targets[0].end", wsd.Request{Text: secret, Targets: target(9, 9, wsd.Reading{})}},
		{"targets[0].pos", wsd.Request{Text: secret, Targets: target(9, 13, wsd.Reading{POS: "n"})}},
		{"targets[0].senses", wsd.Request{Text: secret, Targets: target(9, 13, wsd.Reading{Senses: []lexicon.SenseID{"bank.9"}})}},
		{"tokens[1].surface", wsd.Request{Text: secret, Tokens: []wsd.CallerToken{{Surface: "bank"}, {Surface: "secret"}}}},
	} {
		_, err := toy().Disambiguate(t.Context(), c.r)
		if fault, ok := errors.AsType[*wsd.RequestError](err); !ok || fault.Field != c.field || strings.Contains(err.Error(), "secret") {
			t.Errorf("request %d: want a fault in %s, got %v", i, c.field, err)
		}
	}
}

func TestUnknownWordsLeaveTheRestAnswered(t *testing.T) {
	r := wsd.Request{Text: "The florbix sat by the bank."}
	if w := ask(t, toy(), r, "florbix"); w.Status != wsd.Unknown || w.Sense != nil {
		t.Errorf("florbix: %+v", w)
	}
	if sat, bank := ask(t, toy(), r, "sat"), ask(t, toy(), r, "bank"); sat.Status != wsd.Single || bank.Sense == nil {
		t.Errorf("sat: %s; bank: %s", sat.Status, bank.Status)
	}
	for _, reading := range []wsd.Reading{{POS: "adv"}, {Lemma: "bank", POS: "adv"}} {
		r.Targets = target(23, 27, reading)
		if w := ask(t, toy(), r, "bank"); w.Status != wsd.Unknown || w.Reason != "the lexicon has this word as noun, not as adv" {
			t.Errorf("%+v: %s, %q", reading, w.Status, w.Reason)
		}
	}
}

func TestTargetsOverruleTheAnalyser(t *testing.T) {
	const sentence = "Bats sat on the river bnak with a hot dog."
	for _, c := range []struct {
		start, end int
		reading    wsd.Reading
		want       lexicon.SenseID
	}{
		{0, 4, wsd.Reading{Senses: []lexicon.SenseID{"bat.club"}}, "bat.club"},
		{5, 8, wsd.Reading{}, "sit.1"},
		{22, 26, wsd.Reading{}, ""},
		{22, 26, wsd.Reading{Lemma: "BANK"}, "bank.shore"},
		{22, 26, wsd.Reading{Lemma: "bank", POS: "noun", Senses: []lexicon.SenseID{"bank.lender"}}, "bank.lender"},
		{22, 26, wsd.Reading{Senses: []lexicon.SenseID{"bank.lender", "bank.shore"}}, "bank.shore"},
		{34, 41, wsd.Reading{}, "hot dog.1"},
		{38, 41, wsd.Reading{}, ""}, // dog alone, which the lexicon lacks
	} {
		w := ask(t, toy(), wsd.Request{Text: sentence, Targets: target(c.start, c.end, c.reading)}, sentence[c.start:c.end])
		if idOf(w) != c.want {
			t.Errorf("%s as %+v: got %q, want %q", w.Surface, c.reading, idOf(w), c.want)
		}
	}
}

func TestCallersTokens(t *testing.T) {
	var r wsd.Request
	for surface := range strings.FieldsSeq("We sat on the river bank .") {
		r.Tokens = append(r.Tokens, wsd.CallerToken{Surface: surface})
	}
	answer := must.Get(toy().Disambiguate(t.Context(), r))
	var got []string
	for _, w := range answer.Words {
		got = append(got, fmt.Sprint(answer.Text[w.Start:w.End], "=", idOf(w)))
	}
	if diff := cmp.Diff([]string{"sat=sit.1", "river=river.1", "bank=bank.shore"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCancelledRequestStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := toy().Disambiguate(ctx, wsd.Request{Text: "the river bank"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnswersHoldTogetherForAnyText(t *testing.T) {
	piece := rapid.OneOf(rapid.SampledFrom(strings.Fields("the bank bat caught swung river money ball moth . ＢＡＮＫ 🍣")), rapid.String())
	testkit.Property(t, func(t *rapid.T) {
		r := wsd.Request{
			Text: "a " + strings.Join(rapid.SliceOfN(piece, 0, 12).Draw(t, "pieces"), " "), Lang: "en",
			Method: rapid.SampledFrom(wsd.Methods()).Draw(t, "method"), Offsets: text.UTF16,
		}
		plain := must.Get(toy().Disambiguate(context.Background(), r))
		units := utf16.Encode([]rune(r.Text))
		for i, w := range plain.Words {
			if i > 0 && w.Start < plain.Words[i-1].End {
				t.Fatalf("%q overlaps the word before it", w.Surface)
			}
			if cut := string(utf16.Decode(units[w.Start:w.End])); cut != w.Surface || cut == "" {
				t.Fatalf("the span of %q cuts %q", w.Surface, cut)
			}
			if without := slices.Contains([]wsd.Status{wsd.Abstained, wsd.Unknown, wsd.Name, wsd.Number}, w.Status); without != (w.Sense == nil) {
				t.Fatalf("status %s with sense %v", w.Status, w.Sense)
			}
			if w.Sense != nil && (w.Sense.ID != w.Candidates[0].ID || !(w.Confidence > 0 && w.Confidence <= 1)) {
				t.Fatalf("%s at confidence %v, of %v", w.Sense.ID, w.Confidence, w.Candidates)
			}
		}
		r.Explain = true
		explained := must.Get(toy().Disambiguate(context.Background(), r))
		if diff := cmp.Diff(plain, explained, cmpopts.IgnoreFields(wsd.Word{}, "Evidence", "Verdicts")); diff != "" {
			t.Fatalf("explaining changes the answer: %s", diff)
		}
		for _, w := range explained.Words {
			if (w.Status == wsd.Chosen || w.Status == wsd.Fallback) && len(w.Evidence) == 0 {
				t.Fatalf("%s gives no evidence for %q", w.Method, w.Surface)
			}
		}
	})
}

func TestAWordAmongMarksIsAlone(t *testing.T) {
	const padding = text.MaxLength - len(" bank")
	r := wsd.Request{Text: strings.Repeat(".", padding) + " bank"}
	r.Targets = slices.Repeat(target(padding+1, text.MaxLength, wsd.Reading{}), wsd.MaxTargets)
	for _, w := range must.Get(toy().Disambiguate(t.Context(), r)).Words {
		if w.Status != wsd.Fallback {
			t.Fatalf("%+v", w)
		}
	}
}

// A countdown is a context that ends once it has been asked a number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestEveryLoopOverWordsHeedsTheDeadline(t *testing.T) {
	const words = 100
	// The last target or token is at fault, so a loop that reaches it gives another error.
	for name, r := range map[string]wsd.Request{
		"unknown words": {Text: strings.Repeat("florbix ", words)},
		"targets":       {Text: "bank", Targets: append(slices.Repeat(target(0, 4, wsd.Reading{}), words), wsd.Target{})},
		"tokens":        {Tokens: append(slices.Repeat([]wsd.CallerToken{{Surface: "the"}}, words), wsd.CallerToken{})},
	} {
		if _, err := toy().Disambiguate(&countdown{t.Context(), words / 2}, r); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
