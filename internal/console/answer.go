package console

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// Answer prints a text and its words' senses: a row a word, or if the request
// asked for it, a paragraph a word with the evidence. Paths are labelled from o.
func (p *Printer) Answer(r wsd.Request, a *wsd.Answer, o *graph.Ontology) {
	p.line(bold.of(strings.TrimSpace(separators.Replace(r.Source().Text))), dim.f("  (%s)", a.Lexicon))
	if len(a.Words) == 0 {
		p.line(dim.of("  no content words"))
	}
	words := table{indent: 2, right: []int{2}}
	for _, w := range a.Words {
		words.add(wordRow(w, r.Equivalents)...)
	}
	if !r.Explain {
		p.table(&words)
		return
	}
	label := func(code graph.Code) string {
		id, _ := o.Lookup(code)
		return o.Label(id, string(a.Lang))
	}
	for i, w := range a.Words {
		p.line()
		p.table(&table{indent: 2, rows: words.rows[i : i+1]})
		if len(w.Candidates) > 1 {
			p.candidates(w)
			p.evidence(w, label)
			p.verdicts(w)
		} else {
			p.evidence(w, label)
		}
	}
}

// separators shows the breaks that markup asks for as spaces.
var separators = strings.NewReplacer("\u2028", " ", "\u2029", " ")

func wordRow(w wsd.Word, langs []text.Lang) []span {
	word := w.Surface
	if !strings.EqualFold(w.Lemma, w.Surface) {
		word += " (" + w.Lemma + ")"
	}
	row := []span{bold.of(word), dim.of(w.POS), certainty(w)}
	if w.Status == wsd.Name || w.Status == wsd.Number {
		return row
	}
	if w.Sense == nil {
		return append(row, dim.of(w.Reason))
	}
	for _, lang := range langs {
		var first span
		if found := w.Sense.Equivalents[lang.Primary()]; len(found) > 0 {
			first = bold.of(found[0].Lemma)
		}
		row = append(row, first)
	}
	var concept span
	if w.Sense.Concept != nil {
		concept = cyan.of(w.Sense.Concept.String())
		if w.Sense.Gloss == w.Sense.Concept.Label && len(w.Sense.Translations) == 0 {
			return append(row, concept)
		}
	}
	return append(row, concept, plain.of(meaning(w.Sense)))
}

// certainty gives the confidence of a chosen sense or a doubtful word, or else the status.
func certainty(w wsd.Word) span {
	const sure = 0.8
	switch {
	case w.Status == wsd.Chosen && w.Confidence >= sure:
		return green.f("%.0f%%", min(100*w.Confidence, 99)) // a choice is never certain
	case w.Status == wsd.Chosen, w.Status == wsd.Single && w.Confidence < sure:
		return yellow.f("%.0f%%", 100*w.Confidence)
	case w.Status == wsd.Fallback:
		return yellow.of(string(w.Status))
	}
	return dim.of(string(w.Status))
}

// meaning gives a sense's gloss, after a translation or two that it does not have already.
func meaning(s *wsd.SenseRef) string {
	translations := slices.DeleteFunc(slices.Clone(s.Translations), func(t string) bool { return strings.Contains(s.Gloss, t) })
	if len(translations) == 0 {
		return s.Gloss
	}
	return strings.Join(translations[:min(len(translations), 2)], ", ") + ": " + s.Gloss
}

func (p *Printer) candidates(w wsd.Word) {
	const most = 5
	p.line(dim.f("    senses, as %s scores them", w.Method))
	t := table{indent: 4, right: []int{1}}
	for _, c := range w.Candidates[:min(len(w.Candidates), most)] {
		mark := spaces(1)
		if w.Sense != nil && c.ID == w.Sense.ID {
			mark = green.of("*")
		}
		t.add(mark, plain.f("%.2f", c.Score), dim.of(string(c.ID)), plain.of(c.Gloss))
	}
	if more := len(w.Candidates) - most; more > 0 {
		t.add(span{}, span{}, dim.f("and %d more", more))
	}
	p.table(&t)
}

func (p *Printer) evidence(w wsd.Word, label func(graph.Code) string) {
	if len(w.Evidence) == 0 {
		return
	}
	p.line(dim.of("    evidence"))
	t := table{indent: 7, right: []int{0}}
	below := func(s span) { t.add(span{}, span{}, s) }
	for _, e := range w.Evidence {
		by := string(e.Method)
		if e.Signal != "" {
			by += "/" + e.Signal
		}
		t.add(plain.f("%+.2f", e.Score), cyan.of(by), plain.of(e.Text))
		if e.Example != "" {
			below(dim.f("“%s”", e.Example))
		}
		if e.Path != nil {
			below(dim.of(route(*e.Path, label)))
			below(dim.of(arithmetic(*e.Path, graph.Sum)))
		}
	}
	p.table(&t)
}

// verdicts groups the methods by what they would answer.
func (p *Printer) verdicts(w wsd.Word) {
	var senses []lexicon.SenseID
	methods := map[lexicon.SenseID][]string{}
	for _, v := range w.Verdicts {
		if methods[v.Sense] == nil && v.Sense != "" {
			senses = append(senses, v.Sense)
		}
		methods[v.Sense] = append(methods[v.Sense], string(v.Method))
	}
	p.line(dim.of("    what each method would answer"))
	t := table{indent: 7}
	for _, id := range senses {
		t.add(dim.of(string(id)), plain.of(strings.Join(methods[id], ", ")))
	}
	if silent := methods[""]; silent != nil {
		t.add(dim.of("nothing"), plain.of(strings.Join(silent, ", ")))
	}
	p.table(&t)
}
