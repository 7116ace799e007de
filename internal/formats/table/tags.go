package table

import (
	"errors"
	"fmt"
	"strings"

	"github.com/imichi-dev/imichi/lexicon"
)

// The characters that a backslash escapes, in running text and within a tag.
const (
	textSpecial = `[]\`
	tagSpecial  = `[]\|@`
)

var errTag = errors.New(`a tag looks like [word|sense] or [word|@name]; write \[ and \] for brackets that are part of the text`)

// parseTagged reads text with tags of the form [surface|sense|sense…@lemma],
// where one sense is needed and the lemma is not, or [surface|@kind]. An id can
// be any text, so it is the lack of one that tells a kind from a lemma.
func parseTagged(s string) (lexicon.Passage, error) {
	var passage lexicon.Passage
	var text strings.Builder
	for {
		plain, stop, rest := cutEscaped(s, "[]", tagSpecial)
		text.WriteString(plain)
		switch stop {
		case 0:
			passage.Text = text.String()
			return passage, nil
		case ']':
			return passage, fmt.Errorf("a ] closes no tag: %w", errTag)
		}
		surface, stop, rest := cutEscaped(rest, "[]|", tagSpecial)
		var tag lexicon.Tag
		tag.Start = text.Len()
		text.WriteString(surface)
		tag.End = text.Len()
		for stop == '|' {
			var id string
			id, stop, rest = cutEscaped(rest, "[]|@", tagSpecial)
			if id = strings.TrimSpace(id); id != "" {
				tag.Senses = append(tag.Senses, lexicon.SenseID(id))
			}
		}
		if stop == '@' {
			tag.Lemma, stop, rest = cutEscaped(rest, "[]|", tagSpecial)
			tag.Lemma = strings.TrimSpace(tag.Lemma)
		}
		if stop != ']' || len(tag.Senses) == 0 && tag.Lemma == "" || strings.TrimSpace(surface) == "" {
			return passage, fmt.Errorf("the tag at %q is not whole: %w", excerpt("["+surface), errTag)
		}
		if len(tag.Senses) == 0 {
			tag.Kind, tag.Lemma = lexicon.TagKind(strings.ToLower(tag.Lemma)), ""
			if !tag.Kind.IsSenseless() {
				return passage, fmt.Errorf("the tag of %q has no sense, and @%s is not @name, @number, @grammar or @missing; write one of those, or a sense before the @", excerpt(surface), excerpt(string(tag.Kind)))
			}
		}
		passage.Tags = append(passage.Tags, tag)
		s = rest
	}
}

func excerpt(s string) string { return fmt.Sprintf("%.30s", s) }

// formatTagged is the reverse of parseTagged. It names a lemma only where shared
// says that a sense's id is not enough.
func formatTagged(p lexicon.Passage, shared func(lexicon.SenseID) bool) (string, error) {
	var b strings.Builder
	done := 0
	for _, tag := range p.Tags {
		if tag.Kind == lexicon.Word && len(tag.Senses) == 0 {
			continue // it says nothing
		}
		if tag.Start < done || tag.End <= tag.Start || tag.End > len(p.Text) {
			return "", fmt.Errorf("the tags of %q overlap or lie outside it", excerpt(p.Text))
		}
		b.WriteString(escape(p.Text[done:tag.Start], textSpecial))
		b.WriteString("[" + escape(p.Text[tag.Start:tag.End], tagSpecial))
		needsLemma := false
		for _, id := range tag.Senses {
			b.WriteString("|" + escape(string(id), tagSpecial))
			needsLemma = needsLemma || shared(id)
		}
		if len(tag.Senses) == 0 {
			b.WriteString("|@" + string(tag.Kind))
		} else if needsLemma {
			b.WriteString("@" + escape(tag.Lemma, tagSpecial))
		}
		b.WriteString("]")
		done = tag.End
	}
	b.WriteString(escape(p.Text[done:], textSpecial))
	return b.String(), nil
}
