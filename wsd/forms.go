package wsd

import (
	"slices"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// contentWords gives all that the finder finds, each with its endings.
func (m *Model) contentWords(doc *document) []question {
	findings := doc.findings()
	questions := make([]question, len(findings))
	for i, found := range findings {
		limit := len(doc.Text)
		if i+1 < len(findings) {
			limit = findings[i+1].Start
		}
		questions[i] = m.withEndings(doc, question{Finding: found}, limit)
	}
	return questions
}

// withEndings gives a question its phrase, which stops at limit, and its inflection.
func (m *Model) withEndings(doc *document, q question, limit int) question {
	q.phraseEnd = q.End
	if q.At == passage.Nowhere {
		return q
	}
	word := text.Word{Span: q.Span, First: int(q.At.First), Last: int(q.At.Last)}
	q.phraseEnd, q.inflection = m.trained.Analyser.Morphology().Phrase(doc.Analysis, word, q.Lemma, limit)
	return q
}

// describeForm fills in a word's phrase, inflection and reading, once it has its sense.
func (m *Model) describeForm(w *Word, doc *document, q *question) {
	w.Inflection = q.inflection
	if q.phraseEnd > q.End {
		w.Phrase = new(doc.sentRange(text.Span{Start: q.Start, End: q.phraseEnd}))
	}
	pronouncer, ok := m.trained.Analyser.(text.Pronouncer)
	if !ok || q.noWord {
		return
	}
	hint := text.Hint{Given: doc.source.Ruby}
	_, endings := pronouncer.Pronounce(doc.Analysis, text.Span{Start: q.End, End: q.phraseEnd}, hint)
	if w.Sense != nil {
		hint.Lemma, hint.Reading = w.Lemma, w.Sense.Reading
		hint.Allows = func(reading string) bool { return m.spells(reading, w.Sense) }
	}
	var ruby []text.Ruby
	w.Reading, ruby = pronouncer.Pronounce(doc.Analysis, q.Span, hint)
	for _, r := range append(ruby, endings...) {
		at := doc.sentRange(r.Span)
		w.Ruby = append(w.Ruby, Ruby{at.Start, at.End, r.Text})
	}
}

// spells reports whether the lexicon lists a sense under a spelling.
func (m *Model) spells(spelling string, sense *SenseRef) bool {
	d := m.dict
	for w, end := d.WordsSpelled(spelling); w < end; w++ {
		if slices.ContainsFunc(d.WordSenses.At(w), func(s dict.SenseNo) bool { return d.ID(s) == sense.ID }) {
			return true
		}
	}
	return false
}
