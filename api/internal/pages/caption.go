package pages

import (
	"regexp"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// captionColumns is about the width of four kanji of the text, or of three English words.
const captionColumns = 26

var (
	// brackets hold a gloss's field, usage or usual object.
	brackets = regexp.MustCompile(`\([^()]*\)|（[^（）]*）`)
	article  = regexp.MustCompile(`^(?:an?|the) `)
	// afterFirst is what follows a gloss's first equivalent or sentence.
	afterFirst = regexp.MustCompile(`(?s)(?:[;；。]|\.$|\. 또는).*`)
)

// statusCaptions stand under the words that have no sense.
var statusCaptions = map[wsd.Status]string{wsd.Name: "name", wsd.Number: "number", wsd.Abstained: "unsure", wsd.Unknown: "not listed"}

// A caption is the few words that stand under a word of the text.
type caption struct {
	Text string
	Lang text.Lang
}

// caption gives a word's best equivalent if there is one, or else its sense in short, or else why it has none.
func (p *textPage) caption(w piece) caption {
	switch {
	case w.Sense == nil:
		return caption{statusCaptions[w.Status], defaultLang}
	case len(w.Equivalents) > 0:
		return caption{w.Equivalents[0].Lemma, p.Into}
	case w.Concept != nil && (p.ByLabels() || p.glossedByLabel(w.Sense)):
		return caption{shorten(w.Concept.Label), text.Lang(w.Concept.Lang)}
	}
	return captionOf(w.Sense, p.Answer.Lang, text.Lang(p.Lang))
}

// glossedByLabel reports whether the lexicon says no more of a sense than its concept's label does.
func (p *textPage) glossedByLabel(sense *wsd.SenseRef) bool {
	id, ok := p.knowledge.Ontology.Lookup(sense.Concept.Code)
	return ok && sense.Gloss == p.knowledge.Ontology.Label(id, string(p.Answer.Lang))
}

// captionOf gives a sense in short: its first translation into the reader's language,
// or else the start of its gloss.
func captionOf(sense *wsd.SenseRef, lexicon, reader text.Lang) caption {
	words := sense.Gloss
	if i := slices.IndexFunc(sense.Translations, func(t string) bool { return languages.Detect(t) == reader }); i >= 0 && reader != lexicon {
		words = sense.Translations[i]
	} else if len(sense.Translations) > 0 && (words == "" || reader != lexicon) {
		words = sense.Translations[0]
	}
	return caption{shorten(words), glossed(words, lexicon)}
}

// shorten keeps the heart of a gloss, and cuts it between words where it has spaces.
func shorten(gloss string) string {
	if bare := strings.TrimSpace(afterFirst.ReplaceAllString(brackets.ReplaceAllString(gloss, ""), "")); bare != "" {
		gloss = article.ReplaceAllString(strings.Join(strings.Fields(bare), " "), "")
	}
	short := clip(gloss, captionColumns)
	if space := strings.LastIndex(short, " "); short != gloss && space > len(short)/2 {
		return strings.TrimRight(short[:space], ",:") + "…"
	}
	return short
}

// besides gives the translations that a gloss does not list already.
func besides(gloss string, translations []string) []string {
	listed := "; " + gloss + "; "
	return slices.DeleteFunc(slices.Clone(translations), func(t string) bool { return strings.Contains(listed, "; "+t+"; ") })
}
