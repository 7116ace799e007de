package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/wsd"
)

// queueLimit is how many words are gone through at a time: some minutes' work.
const queueLimit = 50

type queuePage struct {
	*visit
	Request wsd.Request
	Answer  *wsd.Answer // nil until there is a text
	Words   []*correctable
	Pager   pager
}

// queue lists a text's words for confirming or correcting, the least certain first.
func queue(v *visit) (any, error) {
	p := &queuePage{visit: v, Request: wsd.Request{Text: v.text(), Lexicon: v.Param("lexicon"), LabelLang: v.Lang}}
	window := v.window(queueLimit)
	switch {
	case v.err != nil:
		return p, v.err
	case v.fitsAddress():
		return redirect(v.Here()), nil
	case !v.MayEdit() || strings.TrimSpace(p.Request.Text) == "":
		return p, nil
	}
	var err error
	if p.Answer, err = v.knowledge.Disambiguate(v.ctx, p.Request); err != nil {
		return p, err
	}
	page, err := pageOf(doubtful(p.Answer), window)
	if err != nil {
		return p, err
	}
	runes := []rune(p.Request.Text)
	for _, w := range page.Items {
		if c := v.correctable(runes, p.Answer, w); c != nil {
			p.Words = append(p.Words, c)
		}
	}
	p.Pager = pagerOf(v, page, "")
	return p, nil
}

// doubtful orders the words by confidence. It leaves out numbers, and what a
// correction of this very sentence has settled. Words that the lexicon lacks
// come last: they have no confidence, but no senses to choose from either.
func doubtful(answer *wsd.Answer) (words []*wsd.Word) {
	for i := range answer.Words {
		if w := &answer.Words[i]; w.Status != wsd.Number && (w.Method != wsd.Corrected || w.Confidence < 1) {
			words = append(words, w)
		}
	}
	rank := func(w *wsd.Word) float32 {
		if w.Status == wsd.Unknown && len(w.Candidates) == 0 {
			return 2
		}
		return w.Confidence
	}
	slices.SortStableFunc(words, func(a, b *wsd.Word) int { return cmp.Compare(rank(a), rank(b)) })
	return words
}
