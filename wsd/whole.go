package wsd

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// allWords gives the content words, and between their phrases whatever else has
// letters or digits, so that each of those is in exactly one word or phrase.
func (m *Model) allWords(doc *document) []question {
	var all []question
	at := 0
	for _, q := range m.contentWords(doc) {
		if q.Kind == finder.Number {
			q.Lemma.POS = text.Num
		}
		all = append(m.appendOtherWords(all, doc, text.Span{Start: at, End: q.Start}), q)
		at = q.phraseEnd
	}
	return m.appendOtherWords(all, doc, text.Span{Start: at, End: len(doc.Text)})
}

// appendOtherWords appends the words of a gap between content words.
func (m *Model) appendOtherWords(all []question, doc *document, gap text.Span) []question {
	for {
		skipped := strings.IndexFunc(doc.Text[gap.Start:gap.End], text.IsAlphanumeric)
		if skipped < 0 {
			return all
		}
		q := m.otherWord(doc, gap, gap.Start+skipped)
		all, gap.Start = append(all, q), q.phraseEnd
	}
}

// otherWord reads the word of a gap that has the letter at an offset.
func (m *Model) otherWord(doc *document, gap text.Span, letter int) question {
	tokens := doc.Tokens
	first := sort.Search(len(tokens), func(i int) bool { return tokens[i].End > letter })
	if first == len(tokens) || tokens[first].Start > letter { // the analyser left it out, as it does furigana
		if first < len(tokens) {
			gap.End = min(gap.End, tokens[first].Start)
		}
		rest := strings.TrimLeftFunc(doc.Text[letter:gap.End], func(r rune) bool { return text.IsAlphanumeric(r) || unicode.IsMark(r) })
		return doc.nonWord(text.Span{Start: letter, End: gap.End - len(rest)})
	}
	t := &tokens[first]
	span := text.Span{Start: max(t.Start, gap.Start), End: min(t.End, gap.End)}
	if t.Opaque || span != t.Span {
		return doc.nonWord(span)
	}
	q := question{Finding: finder.Finding{Span: span, At: passage.Place{First: int32(first), Last: int32(first)}, Kind: finder.Unlisted, Probability: 1}}
	if !m.readSetPhrase(doc, &q, gap.End) {
		m.readToken(doc, &q)
	}
	if (q.Lemma.POS.IsContent() || q.Kind == finder.Name || q.Kind == finder.Number) && m.isNoWord(doc, q.Span) {
		return doc.nonWord(q.Span)
	}
	return m.withEndings(doc, q, gap.End)
}

// nonWord makes a question of a stretch that is not to be looked up.
func (doc *document) nonWord(span text.Span) question {
	lemma := text.Lemma{Spelling: text.Fold(doc.Text[span.Start:span.End])}
	return question{Finding: finder.Finding{Span: span, At: passage.Nowhere, Kind: finder.Unlisted, Lemma: lemma}, phraseEnd: span.End, noWord: true}
}

// readToken looks a question's one token up, under the parts of speech that it may have.
func (m *Model) readToken(doc *document, q *question) {
	t := &doc.Tokens[q.At.First]
	parts := m.trained.Analyser.Morphology().PartsOfSpeech(doc.Tokens, int(q.At.First))
	if q.Lemma.Spelling = t.Lemma; len(parts) > 0 {
		q.Lemma.POS = parts[0]
	}
	switch {
	case t.Number:
		q.Kind, q.Lemma.POS = finder.Number, text.Num
	case t.Name:
		q.Kind = finder.Name
	default:
		for _, pos := range parts {
			if pos == text.Noun && t.POS == text.NoPOS {
				continue // an English pronoun: the nouns "it" and "he" are abbreviations
			}
			// Dictionaries mark the side on which an affix is bound with a hyphen.
			for _, spelling := range []string{t.Lemma, t.Form, "-" + t.Lemma, t.Lemma + "-"} {
				if m.readAs(q, text.Lemma{Spelling: spelling, POS: pos}) {
					return
				}
			}
		}
	}
}

// readSetPhrase extends a question to the longest greeting or conjunction of several
// tokens that begins there and ends by limit. These stand after a pause.
func (m *Model) readSetPhrase(doc *document, q *question, limit int) (found bool) {
	tokens, first := doc.Tokens, int(q.At.First)
	if first > 0 && tokens[first-1].End >= q.Start && strings.ContainsFunc(tokens[first-1].Form, text.IsAlphanumeric) {
		return false
	}
	for last := first + 1; last < min(len(tokens), first+text.MaxWordTokens) && tokens[last].End <= limit; last++ {
		spelling := text.Fold(doc.Text[q.Start:tokens[last].End])
		if m.readAs(q, text.Lemma{Spelling: spelling, POS: text.Intj}) || m.readAs(q, text.Lemma{Spelling: spelling, POS: text.Conj}) {
			q.End, q.At.Last, found = tokens[last].End, int32(last), true
		}
		if !m.dict.Extends(spelling) {
			break
		}
	}
	return found
}

// readAs makes a question that of a lemma, if the lexicon lists it.
func (m *Model) readAs(q *question, lemma text.Lemma) bool {
	words := m.dict.AppendWords(nil, []text.Lemma{lemma})
	if words != nil {
		q.Kind, q.Lemma, q.Words = finder.Listed, lemma, words
	}
	return words != nil
}

// wordAt gives the word whose phrase has the character in a span of what was sent.
// Where there is none, it gives that character as no word.
func (doc *document) wordAt(character text.Span) question {
	all := doc.allWords()
	i, found := slices.BinarySearchFunc(all, character.Start, func(q question, at int) int {
		switch sent := doc.source.Sent(text.Span{Start: q.Start, End: q.phraseEnd}); {
		case sent.End <= at:
			return -1
		case sent.Start > at:
			return 1
		}
		return 0
	})
	if found {
		return all[i]
	}
	q := doc.nonWord(doc.source.Seen(character))
	q.sent = character
	return q
}
