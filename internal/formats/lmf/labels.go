package lmf

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// FromLabels gives a lexicon to write for a language that has only labels. Each
// live concept is a synset, whose words are its preferred and alternative labels, as nouns.
func FromLabels(o *graph.Ontology, lang string) *lexicon.Lexicon {
	lex := &lexicon.Lexicon{Name: lang + "-labels", Lang: text.Lang(lang)}
	for id := range graph.ID(o.Len()) {
		c := o.Concept(id)
		if c.Deprecated {
			continue
		}
		for _, word := range wordsOf(c, lang) {
			lex.Senses = append(lex.Senses, lexicon.Sense{
				ID: lexicon.SenseID(word + "-" + string(c.Code)), Lemma: word, POS: text.Noun.Set(),
				Synset: string(c.Code), Concepts: []graph.Code{c.Code}, Gloss: definitionIn(c.Details, lang),
			})
		}
	}
	return lex
}

// wordsOf leaves out a label that only lists the others or repeats the definition, as a synset's does.
func wordsOf(c graph.Concept, lang string) []string {
	var words []string
	for _, label := range c.AltLabels {
		if label.Lang == lang {
			words = append(words, label.Value)
		}
	}
	label := c.Labels[lang]
	isNew := func(part string) bool { return !slices.Contains(words, part) }
	if label != "" && label != definitionIn(c.Details, lang) && slices.ContainsFunc(strings.Split(label, labelSeparator), isNew) && isNew(label) {
		return slices.Insert(words, 0, label)
	}
	return words
}

func definitionIn(d graph.Details, lang string) string {
	if i := slices.IndexFunc(d.Definitions, func(t graph.Text) bool { return t.Lang == lang }); i >= 0 {
		return d.Definitions[i].Value
	}
	return ""
}
