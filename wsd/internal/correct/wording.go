package correct

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
)

// A compacted is a text in the form in which wordings are compared: normalised, and
// without white space. Capitals stay, since they tell a name from a word.
type compacted struct {
	text.Normalised
	spaced text.Normalised
}

func compact(s string) compacted {
	spaced := text.Normalise(s)
	var edits []text.Edit
	for i, r := range spaced.Text {
		if unicode.IsSpace(r) {
			edits = append(edits, text.Edit{Span: text.Span{Start: i, End: i + utf8.RuneLen(r)}})
		}
	}
	return compacted{text.Rewrite(spaced.Text, edits), spaced}
}

// of gives the compact span of an original one.
func (c *compacted) of(original text.Span) text.Span {
	return c.Rewritten(c.spaced.Rewritten(original))
}

// original gives the original span of a compact one.
func (c *compacted) original(start, end int) text.Span {
	span := c.Original(start, end)
	return c.spaced.Original(span.Start, span.End)
}

// A wording is the text around a corrected span.
type wording struct {
	sentence string // as it was written
	// These are compact. The sentence's leave out the punctuation at its ends, so that it may be quoted.
	before, after         string
	textBefore, textAfter string
	amongOthers           bool // the text has other sentences
	// slight says that the rest of the sentence is so little that its words
	// may well be part of another sentence, in another sense.
	slight bool
	cut    string // how the span lies over the tokens
}

func (doc *document) wordingOf(span text.Span) wording {
	sentence := span
	for _, s := range overlapping(doc.sentences, span, func(s *text.Span) text.Span { return *s }) {
		sentence = text.Span{Start: min(sentence.Start, s.Start), End: max(sentence.End, s.End)}
	}
	all, word, whole := doc.compact.Text, doc.compact.of(span), doc.compact.of(sentence)
	isMark := func(r rune) bool { return !text.IsAlphanumeric(r) }
	w := wording{
		sentence: doc.Text[sentence.Start:sentence.End], cut: doc.cutOf(doc.compact.original(word.Start, word.End)),
		amongOthers: whole.End-whole.Start < len(all),
		textBefore:  all[:word.Start], before: strings.TrimLeftFunc(all[whole.Start:word.Start], isMark),
		textAfter: all[word.End:], after: strings.TrimRightFunc(all[word.End:whole.End], isMark),
	}
	const enough = 3 // function words, as in "it is a"; one content word is worth as much
	others := 0
	for _, t := range doc.tokensAt(sentence) {
		if outside := t.End <= span.Start || t.Start >= span.End; outside && t.POS != text.NoPOS {
			others += enough
		} else if outside && strings.ContainsFunc(t.Form, text.IsAlphanumeric) {
			others++
		}
	}
	w.slight = others < enough
	return w
}

// cutOf gives what the tokens of a span have outside it. Mostly that is nothing.
func (doc *document) cutOf(span text.Span) string {
	tokens := doc.tokensAt(span)
	if len(tokens) == 0 {
		return ""
	}
	start, end := min(tokens[0].Start, span.Start), max(tokens[len(tokens)-1].End, span.End)
	if start == span.Start && end == span.End {
		return ""
	}
	return doc.Text[start:span.Start] + " " + doc.Text[span.End:end]
}

// surfaces yields each compact span of the text that is written as some corrections' are, with those.
func (doc *document) surfaces() iter.Seq2[text.Span, []*correction] {
	return func(yield func(text.Span, []*correction) bool) {
		all := doc.compact.Text
		for start := range all {
			for i, r := range all[start:] {
				end := start + i + utf8.RuneLen(r)
				corrections, goesOn := doc.bySurface[all[start:end]]
				if !goesOn {
					break
				}
				if corrections != nil && !yield(text.Span{Start: start, End: end}, corrections) {
					return
				}
			}
		}
	}
}

// repeats tells how much of a wording stands around a compact span: the length of its
// whole text, or else of its sentence, or else 0.
func (doc *document) repeats(w *wording, word text.Span) int {
	before, after := doc.compact.Text[:word.Start], doc.compact.Text[word.End:]
	if !strings.HasSuffix(before, w.before) || !strings.HasPrefix(after, w.after) {
		return 0
	}
	if before == w.textBefore && after == w.textAfter {
		return len(doc.compact.Text)
	}
	sentence := doc.compact.original(word.Start-len(w.before), word.End+len(w.after))
	if !doc.breaksAt(sentence.Start, w.slight) || !doc.breaksAt(sentence.End, w.slight) {
		return 0
	}
	if w.amongOthers && strings.HasSuffix(before, w.textBefore) && strings.HasPrefix(after, w.textAfter) {
		return len(w.textBefore) + word.End - word.Start + len(w.textAfter)
	}
	return len(w.before) + word.End - word.Start + len(w.after)
}

// breaksAt reports whether an offset is between words; or if a pause is wanted, at a
// punctuation mark or between sentences.
func (doc *document) breaksAt(offset int, pause bool) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(doc.Text[:offset], unicode.IsSpace))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(doc.Text[offset:], unicode.IsSpace))
	if !text.IsAlphanumeric(last) || !text.IsAlphanumeric(next) {
		return true
	}
	at := text.Span{Start: offset, End: offset}
	if pause {
		return len(overlapping(doc.sentences, at, func(s *text.Span) text.Span { return *s })) == 0
	}
	return len(doc.tokensAt(at)) == 0
}
