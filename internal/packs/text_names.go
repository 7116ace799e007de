package packs

import (
	"fmt"
	"strings"

	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// nameTypes holds the types of named entity that are names, in KLUE and in the
// Wikipedia corpus. The others are dates and amounts.
var nameTypes = map[string]bool{
	"PS": true, "LC": true, "OG": true,
	"PERSON": true, "LOCATION": true, "ORGANIZATION": true, "ARTIFACT": true,
}

// add appends a piece of text, which is part of an entity of the given type, or of none.
func (s *Sentence) add(piece, entityType string, begins bool) {
	span := text.Span{Start: len(s.Text), End: len(s.Text) + len(piece)}
	s.Text += piece
	switch last := len(s.Tags) - 1; {
	case !nameTypes[entityType]:
	case !begins && last >= 0 && s.Tags[last].End == span.Start:
		s.Tags[last].End = span.End
	case strings.TrimSpace(piece) != "": // the Wikipedia corpus marks some spaces as names of their own
		s.Tags = append(s.Tags, lexicon.Tag{Span: span, Kind: lexicon.Name})
	}
}

func readKlueNames(b *builder, r *Resource) ([]Sentence, error) {
	return parseLists(b, r, parseKlueNames)
}

// parseKlueNames reads sentences that each have a line with "## " and their id,
// and then a line a character, with its tag: O, B-PS, I-PS and so on.
func parseKlueNames(m archive.Member) (sentences []Sentence, err error) {
	for i, line := range strings.Split(m.Content, "\n") {
		first, rest, tabbed := strings.Cut(strings.TrimSuffix(line, "\r"), "\t")
		switch {
		case strings.HasPrefix(first, "## klue"):
			s := newSentence("", "", klueGenre(first))
			s.Coverage = lexicon.AllNames
			sentences = append(sentences, s)
		case first == "" || strings.HasPrefix(first, "## "):
		case !tabbed || len(sentences) == 0:
			return nil, fmt.Errorf("line %d is not a character of a sentence, with its tag", i+1)
		default:
			position, entityType, _ := strings.Cut(rest, "-")
			sentences[len(sentences)-1].add(first, entityType, position == "B")
		}
	}
	return sentences, nil
}

func readWikipediaCorpus(b *builder, r *Resource) ([]Sentence, error) {
	return readSplit(b, r, "train.id", parseKNP)
}

// knpFields is the least number of fields in a morpheme's line.
const knpFields = 11

// parseKNP reads a document's sentences, without the fragments that the corpus
// took out of their brackets. A sentence with an entity that its annotators left
// undecided (OPTIONAL) does not claim to have all its names.
func parseKNP(m archive.Member) (sentences []Sentence, err error) {
	var s Sentence
	fragment := false
	for i, line := range strings.Split(m.Content, "\n") {
		fields := strings.Split(strings.TrimSuffix(line, "\r"), " ")
		switch {
		case strings.HasPrefix(line, "# S-ID:"):
			s, fragment = newSentence("", strings.TrimSuffix(m.Name, ".knp"), ""), strings.Contains(line, "括弧始")
			s.Coverage = lexicon.AllNames
		case fields[0] == "EOS" && !fragment:
			sentences = append(sentences, s)
		case fields[0] == "EOS" || fields[0] == "" || opensPhrase(fields):
		case len(fields) < knpFields:
			return nil, fmt.Errorf("line %d has %d of a morpheme's %d fields", i+1, len(fields), knpFields)
		default:
			entity, _ := between(line, "<NE:", ">")
			entityType, position, _ := strings.Cut(entity, ":")
			if entityType == "OPTIONAL" {
				s.Coverage = lexicon.SomeWords
			}
			s.add(fields[0], entityType, position == "head" || position == "single")
		}
	}
	return sentences, nil
}

// opensPhrase tells a line like "* 2D" or "+ -1D" from the morphemes * and +.
func opensPhrase(fields []string) bool {
	return (fields[0] == "*" || fields[0] == "+") && len(fields) > 1 && strings.ContainsAny(fields[1], "0123456789")
}
