package wsd

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/usage"
)

// A SenseDetail is all that a model knows about a sense.
type SenseDetail struct {
	SenseRef
	POS        []string     `json:"pos"`
	Entry      string       `json:"entry,omitempty" doc:"Shared by the senses of one homograph."`
	Concepts   []ConceptRef `json:"concepts,omitempty"`
	Coding     string       `json:"coding,omitempty" doc:"How the concepts were found."`
	Tagged     int          `json:"tagged" doc:"Its uses in the lexicon's tagged text."`
	Examples   []string     `json:"examples,omitempty"`
	Notes      []string     `json:"notes,omitempty"`
	Conditions []Condition  `json:"conditions,omitempty"`
	Valency    []CaseDetail `json:"valency,omitempty"`
	Hypernyms  []SenseRef   `json:"hypernyms,omitempty"`
}

// A Condition is a grammar condition, with what it asks of the word.
type Condition struct {
	grammar.Condition
	Text string `json:"text" doc:"The condition in plain English."`
}

// A CaseDetail is a selectional restriction that the lexicon states.
type CaseDetail struct {
	Case     text.Case    `json:"case"`
	Concepts []ConceptRef `json:"concepts"`
}

// Lookup gives the senses of a spelling, in dictionary order.
func (m *Model) Lookup(spelling string) []SenseDetail {
	d := m.dict
	first, end := d.WordsSpelled(text.Fold(spelling))
	var senses []dict.SenseNo
	for w := first; w < end; w++ {
		senses = append(senses, d.WordSenses.At(w)...)
	}
	slices.Sort(senses)
	return lists.Map(slices.Compact(senses), m.detail)
}

func (m *Model) detail(s dict.SenseNo) SenseDetail {
	d := m.dict
	row := d.Senses[s]
	detail := SenseDetail{
		SenseRef: *m.senseRef(s), POS: lists.Map(text.POSSet(row.POS).List(), text.POS.String),
		Entry:    d.Strings.At(row.Entry),
		Concepts: m.conceptRefs(d.Concepts.At(s)), Coding: d.Strings.At(row.Coding),
		Tagged: int(m.trained.Counts.Tagged[s]), Examples: lists.Map(m.trained.Library.Examples.At(s), m.trained.Library.Texts.At),
		Notes: d.List(row.Notes),
	}
	for _, c := range lists.Map(d.Conditions.At(s), d.Condition) {
		detail.Conditions = append(detail.Conditions, Condition{c, c.Describe()})
	}
	for inCase := range seq.Runs(d.Valency.At(s), func(r dict.Restriction) dict.StringNo { return r.Case }) {
		concepts := m.conceptRefs(lists.Map(inCase, func(r dict.Restriction) dict.ConceptNo { return r.Concept }))
		detail.Valency = append(detail.Valency, CaseDetail{text.Case(d.Strings.At(inCase[0].Case)), concepts})
	}
	for _, up := range d.Hypernyms.At(s) {
		detail.Hypernyms = append(detail.Hypernyms, *m.senseRef(up))
	}
	return detail
}

// Members gives one page of the senses filed under a concept, the most used
// first, and how many there are in all.
func (m *Model) Members(code graph.Code, offset, limit int) (page []SenseRef, total int) {
	d := m.dict
	concept := d.Codes.Find(string(code))
	if concept == dict.None || m.concepts[concept] == nil {
		return nil, 0
	}
	members := d.Members.At(concept)
	for _, s := range members[min(offset, len(members)):min(offset+limit, len(members))] {
		page = append(page, *m.senseRef(s))
	}
	return page, len(members)
}

// Complete gives up to limit folded spellings that begin with prefix, in
// order, so that an exact match is first; and how many there are in all.
func (m *Model) Complete(prefix string, limit int) (spellings []string, total int) {
	return m.dict.Complete(text.Fold(prefix), limit)
}

// SenseUses says how common one of a word's senses is.
type SenseUses struct {
	SenseRef
	Concepts []ConceptRef // the likeliest first
	Uses     float64      // its count in running text, smoothed by the lexicon's other counts and its order; never 0
}

// Uses gives the senses of a spelling as one part of speech, or with [text.NoPOS] as any.
func (m *Model) Uses(spelling string, pos text.POS) []SenseUses {
	return lists.Map(m.trained.Counts.Expected(m.dict.Table, text.Fold(spelling), pos), func(e usage.Expectation) SenseUses {
		return SenseUses{*m.senseRef(e.Sense), m.conceptRefs(m.dict.Concepts.At(e.Sense)), e.Uses}
	})
}
