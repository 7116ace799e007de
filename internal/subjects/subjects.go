// Package subjects tells what a document is about: the concepts that it mentions,
// by weight. The API, the page, the command line and the Go package all call it.
package subjects

import (
	"cmp"
	"context"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// MaxLength is the length of the longest document, in code points: a book of some 700 pages.
const MaxLength = 2_000_000

// A SubjectRequest asks for the subjects of a document.
type SubjectRequest struct {
	ID         string         `json:"id,omitempty" doc:"Comes back in the answer."`
	Text       string         `json:"text" minLength:"1" example:"The bank raised its interest rates, and loans grew dearer."`
	Lang       text.Lang      `json:"lang,omitempty" doc:"ja, ko or en, in any case and with any region. By default the lexicon's, or else chosen by script."`
	Lexicon    string         `json:"lexicon,omitempty" doc:"Whose senses count, beside the ontology's labels. By default the language's default lexicon."`
	Limit      int            `json:"limit,omitempty" minimum:"0" doc:"The most subjects to give. By default all."`
	Implied    bool           `json:"implied,omitempty" doc:"Also give the parents of the mentioned concepts, and those that a thesaurus calls related."`
	Offsets    text.Unit      `json:"offsets,omitempty" enum:"codepoint,utf16,byte" doc:"What offsets count. By default code points."`
	LabelLang  string         `json:"label_lang,omitempty" doc:"The language of concepts' labels. By default the text's."`
	Format     wsd.Format     `json:"format,omitempty" enum:"text,html" doc:"With html, the text of the markup is read. Offsets still index what was sent. By default text."`
	LineBreaks wsd.LineBreaks `json:"line_breaks,omitempty" enum:"keep,ignore" doc:"With ignore, hard-wrapped lines are joined, and only an empty line parts them. By default keep."`
}

// A SubjectList gives a document's subjects.
type SubjectList struct {
	ID       string      `json:"id,omitempty"`
	Version  wsd.Version `json:"version"`
	Lang     text.Lang   `json:"lang"`
	Lexicon  string      `json:"lexicon"`
	Offsets  text.Unit   `json:"offsets"`
	Total    int         `json:"total" doc:"How many subjects there are, whatever the limit."`
	Subjects []Subject   `json:"subjects" nullable:"false" doc:"The weightiest first."`
}

// A Subject is a concept that a document mentions, or that those imply.
type Subject struct {
	Code      graph.Code   `json:"code"`
	Label     string       `json:"label"`
	IRI       string       `json:"iri,omitempty"`
	Score     float32      `json:"score" doc:"Its share of the document's weight. The scores of all its subjects add up to 1."`
	Mentions  []Mention    `json:"mentions" nullable:"false" doc:"In text order. An implied subject has none."`
	ImpliedBy []graph.Code `json:"implied_by,omitempty" doc:"The mentioned concepts that lead to an implied subject."`
}

// A Mention is a stretch of the text as it was sent.
type Mention struct {
	Start     int  `json:"start"`
	End       int  `json:"end"`
	Scattered bool `json:"scattered,omitzero" doc:"The words of the label stand apart, in another order or in derived forms, from start to end."`
}

// words gives the request for the senses of the same text.
func (r *SubjectRequest) words() wsd.Request {
	return wsd.Request{
		ID: r.ID, Text: r.Text, Lang: r.Lang, Lexicon: r.Lexicon, Offsets: r.Offsets,
		LabelLang: r.LabelLang, Format: r.Format, LineBreaks: r.LineBreaks,
	}
}

func (r *SubjectRequest) check() error {
	if n := utf8.RuneCountInString(r.Text); n > MaxLength {
		return wsd.Invalid("text", "it has %d code points, and the limit is %d", n, MaxLength)
	}
	if r.Limit < 0 {
		return wsd.Invalid("limit", "it must be 0 or more")
	}
	words := r.words()
	if utf8.ValidString(r.Text) { // its length has a limit of its own
		words.Text = firstPart(r.Text)
	}
	return words.Check()
}

// FindShort is [Find] for a server, whose deadline suits no text longer than a [wsd.Request] may have.
func FindShort(ctx context.Context, knowledge *kb.KnowledgeBase, r SubjectRequest) (*SubjectList, error) {
	if err := new(r.words()).Check(); err != nil {
		return nil, err
	}
	return Find(ctx, knowledge, r)
}

// Find gives a document's subjects. A fault in the request is a [*wsd.RequestError].
func Find(ctx context.Context, knowledge *kb.KnowledgeBase, r SubjectRequest) (*SubjectList, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	words := r.words()
	m, err := knowledge.ModelFor(words)
	if err != nil {
		return nil, err
	}
	if m.Filed() == 0 { // its senses name no concept of this ontology
		if m, err = knowledge.Labels(m.Lang); err != nil {
			return nil, err
		}
	}
	source := words.Source()
	mentions, err := mentionsIn(ctx, knowledge, m, source.Text)
	if err != nil {
		return nil, err
	}
	o, topics := knowledge.Ontology, weigh(knowledge.Ontology, mentions, r.Implied)
	unit, _ := text.ParseUnit(string(r.Offsets)) // checked above
	list := &SubjectList{ID: r.ID, Version: knowledge.Version, Lang: m.Lang, Lexicon: m.Name, Offsets: unit, Total: len(topics), Subjects: []Subject{}}
	offsets := text.NewOffsets(r.Text, unit)
	for _, t := range topics[:min(cmp.Or(r.Limit, len(topics)), len(topics))] {
		s := Subject{Code: o.Code(t.concept), Label: o.Label(t.concept, cmp.Or(r.LabelLang, string(m.Lang))), IRI: o.Details(t.concept).IRI, Score: float32(t.weight)}
		s.Mentions = make([]Mention, 0, len(t.mentions))
		for _, id := range t.impliedBy {
			s.ImpliedBy = append(s.ImpliedBy, o.Code(id))
		}
		for _, mention := range t.mentions {
			sent := source.Sent(mention.Span)
			s.Mentions = append(s.Mentions, Mention{offsets.FromByte(sent.Start), offsets.FromByte(sent.End), mention.Scattered})
		}
		list.Subjects = append(list.Subjects, s)
	}
	return list, nil
}
