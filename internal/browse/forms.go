package browse

import (
	"iter"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// DictionaryForms gives the words of a scope that typed is an inflected form of, the likeliest first.
func DictionaryForms(knowledge *kb.KnowledgeBase, typed string, in Scope) (forms []string, err error) {
	lexicons, err := models(knowledge, in)
	for _, m := range lexicons {
		forms = lists.AppendNew(forms, dictionaryForms(m, spelling(typed))...)
	}
	return forms, err
}

// dictionaryForms asks only a lexicon of the word's script, since an analyser is slow to load.
func dictionaryForms(m *wsd.Model, word string) []string {
	if m.Lang != languages.Detect(word) {
		return nil
	}
	return m.DictionaryForms(word)
}

// meanings gives the spellings of a lexicon that a typed word may stand for, the
// likeliest first. Its own leads, unless the lexicon has that only as a name and it
// was typed otherwise: "banks" is "bank" before it is Banks.
func meanings(m *wsd.Model, typed string) iter.Seq[string] {
	return func(yield func(string) bool) {
		word := spelling(typed)
		senses := m.Lookup(word)
		written := Headword(word, senses)
		leads := len(senses) > 0 && (written == word || written == typed)
		if leads && !yield(word) {
			return // with no analyser loaded
		}
		for _, form := range dictionaryForms(m, word) {
			if !yield(form) {
				return
			}
		}
		if len(senses) > 0 && !leads {
			yield(word)
		}
	}
}

// usesOf gives the uses of the likeliest word that typed stands for, as a part of speech.
func usesOf(m *wsd.Model, typed string, pos text.POS) []wsd.SenseUses {
	for word := range meanings(m, typed) {
		if uses := m.Uses(word, pos); len(uses) > 0 {
			return uses
		}
	}
	return nil
}

// Headword gives a folded spelling in the case that its senses write it in: "Paris"
// for "paris". If any of them writes it in lower case, it stays so.
func Headword(spelling string, senses []wsd.SenseDetail) string {
	written := ""
	for _, s := range senses {
		if s.Lemma == spelling || written == "" && text.Fold(s.Lemma) == spelling {
			written = s.Lemma
		}
	}
	if written == "" {
		return spelling
	}
	return written
}
