package en

import (
	"cmp"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en/internal/dictionary"
)

// shortestSingular keeps "gas" and "bus" from being the plurals of abbreviations.
const shortestSingular = 3

var pluralNouns = sync.OnceValue(func() *tagInfo { return &tables().tags[tagsNamed("NNS")[0]] })

// Singular implements [text.NounInflector].
func (Analyser) Singular(word string) string {
	word = unaccented(word)
	if once := singular(word); once != word {
		return singular(once) // an unknown singular may look like a plural itself
	}
	return word
}

// IsNoun implements [text.NounInflector].
func (Analyser) IsNoun(word string) bool {
	entry := english().Find(word)
	return entry == 0 || entry.Share(text.Noun) != dictionary.Never
}

// singular takes the irregular singular; or else a regular one that is a common
// noun, or else a rare noun; or else, for an unknown word, the first that the table gives.
func singular(word string) string {
	plural := pluralNouns()
	if lemma := plural.irregular[word]; lemma != "" {
		return lemma
	}
	own := english().Find(word)
	if own&dictionary.Common != 0 && !strings.HasSuffix(word, plural.suffix) {
		return word // cola
	}
	var rare, guess string
	for i := range plural.endings {
		lemma := plural.endings[i].undo(word)
		if lemma == "" || own != 0 && len(lemma) < shortestSingular {
			continue
		}
		switch entry := english().Find(lemma); {
		case entry.Share(text.Noun) == dictionary.Never:
			if own == 0 {
				guess = cmp.Or(guess, lemma)
			}
		case own != 0 && entry&dictionary.Common == 0, own != 0 && own&dictionary.Common == 0 && tables().is(lemma, abbreviation|numbering):
			// A known word is no plural of a name, and a name none of an abbreviation.
		case entry&dictionary.Attested != 0:
			return lemma
		default:
			rare = cmp.Or(rare, lemma)
		}
	}
	return cmp.Or(rare, guess, word)
}
