package wsd

import (
	"sort"
	"sync"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/correct"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/labels"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A document is a request's text, analysed. Its spans are in the text that a reader sees.
type document struct {
	*text.Analysis
	passage passage.Passage
	source  *text.Source
	sent    string       // the request's text
	offsets text.Offsets // into sent
	// labelled is nil unless the model's words are labels.
	labelled *labels.Text
	// These are worked out once, if they are needed.
	findings  func() []finder.Finding
	allWords  func() []question
	corrected correct.Matches   // set with the findings
	rivals    *[]finder.Finding // likewise, unless it is nil: the words that the finder passed over
}

func (m *Model) read(r *Request, unit text.Unit) (*document, error) {
	source := r.Source()
	if r.Format == HTML { // a character reference may stand for much in NFKC
		if err := checkLength(source.Text); err != nil {
			return nil, err
		}
	}
	doc := &document{source: source, sent: r.Text, offsets: text.NewOffsets(r.Text, unit)}
	if m.labels != nil {
		doc.labelled = m.labels.Read(source.Text)
		doc.Analysis, doc.labelled.Quick = doc.labelled.Analysis, r.Method != Auto
	} else {
		doc.Analysis = m.trained.Analyse(source.Text)
	}
	doc.passage = m.trained.Read(doc.Analysis)
	if m.wantsRivals(r) {
		doc.rivals = new([]finder.Finding)
	}
	doc.findings = sync.OnceValue(func() []finder.Finding { return doc.withLabels(m.find(doc)) })
	doc.allWords = sync.OnceValue(func() []question { return m.allWords(doc) })
	return doc, nil
}

// sentRange gives the stretch of what was sent that a span comes from.
func (doc *document) sentRange(s text.Span) Range { return doc.inUnit(doc.source.Sent(s)) }

func (doc *document) inUnit(sent text.Span) Range {
	return Range{doc.offsets.FromByte(sent.Start), doc.offsets.FromByte(sent.End)}
}

// rangeOf gives the stretch of what was sent that a question is about.
func (doc *document) rangeOf(q *question) Range {
	if q.sent != (text.Span{}) {
		return doc.inUnit(q.sent)
	}
	return doc.sentRange(q.Span)
}

// findingAt gives the finding that a caller means by a span: the one that starts
// there and ends inside it, with no other after it, as a word does with its endings.
// Part of a name or a number is answered as that.
func (doc *document) findingAt(span text.Span) (finder.Finding, bool) {
	all := doc.findings()
	i := sort.Search(len(all), func(i int) bool { return all[i].End > span.Start })
	if i == len(all) || i+1 < len(all) && all[i+1].Start < span.End {
		return finder.Finding{}, false
	}
	found, senseless := all[i], all[i].Kind == finder.Name || all[i].Kind == finder.Number
	return found, found.Start == span.Start && found.End <= span.End || senseless && found.Start <= span.Start && span.End <= found.End
}
