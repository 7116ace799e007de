package dict

import (
	"regexp"
	"strings"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// asides are what dictionaries add to a translation without changing it: remarks
// in brackets, and the mark of an English infinitive.
var asides = regexp.MustCompile(`\([^()]*\)|^to `)

// translationKey is the form in which translations are compared.
func translationKey(translation string) string {
	return strings.Join(strings.Fields(asides.ReplaceAllString(text.Fold(translation), "")), " ")
}

func (t *Table) indexTranslations(senses []lexicon.Sense) {
	t.Translations, t.ByTranslation = indexLists[TranslationNo](byTranslation(senses, 0))
}

// byTranslation lists the senses that have each translation. They are numbered from first.
func byTranslation(senses []lexicon.Sense, first SenseNo) map[string][]SenseNo {
	lists := map[string][]SenseNo{}
	for i := range senses {
		for _, translation := range senses[i].Translations {
			key := translationKey(translation)
			if list := lists[key]; key != "" && (len(list) == 0 || list[len(list)-1] != first+SenseNo(i)) {
				lists[key] = append(list, first+SenseNo(i))
			}
		}
	}
	return lists
}

// SensesTranslated gives the senses that have a translation, in dictionary order.
// "to eat", "Eat" and "to eat (a meal)" are one translation.
func (t *Table) SensesTranslated(translation string) []SenseNo {
	if i := t.Translations.Find(translationKey(translation)); i != None {
		return t.ByTranslation.At(i)
	}
	return nil
}
