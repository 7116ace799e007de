package pages

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// summarySignals mark evidence about the answer as a whole, which is no one part of its score.
var summarySignals = []string{"words", "span"}

// A decision is one word's answer, with its evidence.
type decision struct {
	piece
	Inflected string // the word with its endings, if it has any

	Options []option
	Votes   []vote
	Summary []string       // which words decided, and any doubt about the word itself
	Reasons []reason       // of the method that decided
	Support []wsd.Evidence // of other methods, whose scores have scales of their own

	Correction *correctable // for a visitor who may edit

	// Why the lexicon may have no sense for the word.
	Fitter  string // the lexicon for the word's script, if that is another
	Starter bool   // the lexicon is the starter's
}

type option struct {
	wsd.Candidate
	Detail *wsd.SenseDetail
	Chosen bool
}

// Code gives the concept of a candidate for a label.
func (o option) Code() graph.Code { return graph.Code(o.ID) }

// A vote is a method's verdict, with the place of its sense among the options.
type vote struct {
	wsd.Verdict
	Place  int // from 1; 0 if it abstains
	Gloss  string
	Agrees bool
}

// A reason is evidence with its part in what speaks for the sense, from 0 to 1.
type reason struct {
	wsd.Evidence
	Share float32
}

// explain answers one word again, with evidence, which would be slow for all.
func (p *textPage) explain(span string) error {
	r := p.Request
	r.Explain, r.Targets = true, make([]wsd.Target, 1)
	if _, err := fmt.Sscanf(span, "%d-%d", &r.Targets[0].Start, &r.Targets[0].End); err != nil {
		return &browse.Error{Field: "word", Message: "it must be two offsets into the text, as in 0-2"}
	}
	answer, err := p.knowledge.Disambiguate(p.ctx, r)
	if err != nil {
		return err
	}
	model, err := p.knowledge.Model(answer.Lexicon)
	if err != nil {
		return err
	}
	p.Answer = cmp.Or(p.Answer, answer)
	d := &decision{piece: p.piece(&answer.Words[0])}
	d.addOptions(model)
	d.addReasons()
	if d.Phrase != nil {
		d.Inflected = string([]rune(r.Text)[d.Phrase.Start:d.Phrase.End])
	}
	// Latin letters are at home in any text, as names and abbreviations.
	if lang := languages.Detect(d.Surface); lang != answer.Lang && (lang != defaultLang || languages.Detect(r.Text) == lang) {
		d.Fitter = p.knowledge.DefaultLexicon(lang)
	}
	d.Starter = d.Status == wsd.Unknown && answer.Lexicon == string(answer.Lang)+"-starter"
	if p.MayEdit() {
		d.Correction = p.correctable([]rune(r.Text), answer, d.Word)
	}
	p.Decision = d
	return nil
}

// addOptions lists the candidates, and places each method's choice among them.
func (d *decision) addOptions(model *wsd.Model) {
	for _, c := range d.Candidates {
		d.Options = append(d.Options, option{c, model.SenseOf(d.Lemma, c.ID), d.Sense != nil && d.Sense.ID == c.ID})
	}
	for _, verdict := range d.Verdicts {
		cast := vote{Verdict: verdict}
		if i := slices.IndexFunc(d.Options, func(o option) bool { return o.ID == verdict.Sense }); i >= 0 {
			cast.Place, cast.Gloss, cast.Agrees = i+1, d.Options[i].Gloss, d.Options[i].Chosen
		}
		d.Votes = append(d.Votes, cast)
	}
}

// addReasons puts the deciding method's evidence on one scale, whatever the method's own is.
func (d *decision) addReasons() {
	var total float32
	for _, e := range d.Evidence {
		switch {
		case slices.Contains(summarySignals, e.Signal):
			d.Summary = append(d.Summary, e.Text)
		case e.Method == d.Method:
			d.Reasons = append(d.Reasons, reason{e, max(e.Score, 0)})
			total += max(e.Score, 0)
		default:
			d.Support = append(d.Support, e)
		}
	}
	for i := range d.Reasons {
		d.Reasons[i].Share /= cmp.Or(total, 1)
	}
}

// About gives the evidence with the visit, for a template that needs both.
func (p *textPage) About(e wsd.Evidence) any {
	return struct {
		*textPage
		wsd.Evidence
	}{p, e}
}
