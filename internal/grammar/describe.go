package grammar

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
)

// kindWordings has what each kind says of the word, when its value holds and when it is denied.
var kindWordings = map[Kind][2]string{
	Inflection: {"it has the form or ending %s", "it does not have the form or ending %s"},
	Before:     {"it follows %s", "it does not follow %s"},
	After:      {"it is followed by %s", "it is not followed by %s"},
	Idiom:      {"it stands in %s", "it does not stand in %s"},
	Negation:   {"its clause is %s", "its clause is not %s"},
	Position:   {"it comes %s in its sentence", "it does not come %s in its sentence"},
	Case:       {"it %s", "it is not so that it %s"},
}

// featureWordings has the words for the features of a class.
var featureWordings = map[string]string{
	"noun": "a noun", "verb": "a verb", "adj": "an adjective", "adv": "an adverb", "name": "a name",
	"tag": "tagged", "form": "in the form", "word": "spelled",
}

// Describe puts a valid condition into plain words, such as "it follows a noun + “の”".
func (c Condition) Describe() string {
	body, denied := c.body()
	wording := kindWordings[c.Kind][0]
	if denied {
		wording = kindWordings[c.Kind][1]
	}
	said := fmt.Sprintf(wording, describeParts(body, orMark, ", or ", c.Kind.describe))
	if c.Optional() {
		return "often, " + said
	}
	return said
}

func describeParts(s, separator, conjunction string, describe func(string) string) string {
	return strings.Join(lists.Map(strings.Split(s, separator), func(part string) string { return describe(trim(part)) }), conjunction)
}

func (k Kind) describe(alternative string) string {
	switch {
	case k == Inflection:
		return quote(alternative)
	case k == Negation && alternative == "no":
		return "affirmative"
	case k == Negation:
		return "negative"
	case k == Position:
		return alternative
	case k == Case:
		return describeParts(alternative, andMark, " and ", describeTerm)
	}
	return describePattern(alternative)
}

func describeTerm(term string) string {
	if pattern, absent := strings.CutPrefix(term, absentMark); isPattern(term) {
		return map[bool]string{false: "stands in ", true: "does not stand in "}[absent] + describePattern(pattern)
	}
	slot := parseSlot(term)
	said := map[bool]string{false: "takes ", true: "takes no "}[slot.absent] + quoteList(slot.cases)
	if slot.fillers != "" {
		said += " with " + quoteList(slot.fillers)
	}
	return said
}

// patternPieces matches a class, a gap, the word's mark, or a run of plain text.
var patternPieces = regexp.MustCompile(`<[^>]*>|\.\.\.|~|(?:\.?[^<~.])+|\.`)

func describePattern(pattern string) string {
	var pieces []string
	for _, piece := range patternPieces.FindAllString(pattern, -1) {
		switch piece = trim(piece); {
		case piece == "":
		case piece == wordMark:
			pieces = append(pieces, "this word")
		case piece == gapMark:
			pieces = append(pieces, "up to a few words")
		case piece[0] == '<':
			pieces = append(pieces, describeClass(strings.Trim(piece, "<>")))
		default:
			pieces = append(pieces, quote(piece))
		}
	}
	return strings.Join(pieces, " + ")
}

func describeClass(class string) string {
	said := []string{"a word"}
	for feature := range strings.FieldsSeq(class) {
		if key, list, ok := strings.Cut(feature, ":"); ok {
			said = append(said, featureWordings[key], quoteList(list))
		} else {
			said[0] = describeParts(feature, listMark, " or ", func(name string) string { return featureWordings[name] })
		}
	}
	return strings.Join(said, " ")
}

func quoteList(list string) string { return describeParts(list, listMark, " or ", quote) }

func quote(s string) string { return "“" + s + "”" }
