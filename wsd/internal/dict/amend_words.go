package dict

import (
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// listWords lists new senses, which are numbered from first, under their words, and takes the withdrawn ones off.
//
// A spelling's words must have consecutive numbers. So one that gains or loses a part
// of speech is listed again at the end with all its words, and its old ones go unused.
// The copies keep the spelling's old number, which its senses have.
func (b *amender) listWords(senses []lexicon.Sense, first SenseNo) {
	old, added := b.trained.Table, Vocabulary(senses)
	spellings := map[string]bool{}
	for w := range WordNo(len(added.Words)) {
		spellings[added.Spelling(w)] = true
	}
	for w := range without(&old.WordSenses, b.withdrawn) {
		spellings[old.Spelling(w)] = true
	}
	changed := map[WordNo][]SenseNo{}
	var listed []string
	for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
		had, parts, byPOS := old.Lookup(spelling), text.POSSet(0), map[text.POS][]SenseNo{}
		for _, pos := range (had | added.Lookup(spelling)).List() {
			lemma := text.Lemma{Spelling: spelling, POS: pos}
			all := slices.Concat(old.senses(lemma), lists.Map(added.senses(lemma), func(s SenseNo) SenseNo { return first + s }))
			if byPOS[pos] = slices.DeleteFunc(all, func(s SenseNo) bool { return b.withdrawn[s] }); len(byPOS[pos]) > 0 {
				parts |= pos.Set()
			}
		}
		number := old.Spellings.Find(spelling)
		if number == None {
			number = SpellingNo(old.Spellings.Len() + len(listed))
		}
		for _, pos := range parts.List() {
			trained := old.Word(text.Lemma{Spelling: spelling, POS: pos})
			w := trained
			if parts != had {
				w, b.Words = WordNo(len(b.Words)), append(b.Words, Word{number, int32(pos)})
			}
			changed[w], b.changes.Words[w] = byPOS[pos], trained
		}
		if parts != had {
			listed, b.FirstWord = append(listed, spelling), append(b.FirstWord, WordNo(len(b.Words)))
		}
	}
	b.Spellings, b.WordSenses = b.Spellings.With(listed), b.WordSenses.With(len(b.Words), changed)
	b.Prefixes.Bits = slices.Clone(b.Prefixes.Bits)
	b.addPrefixes(listed)
}

// senses gives those of the word that a lemma names, if there is one.
func (t *Table) senses(l text.Lemma) []SenseNo {
	if w := t.Word(l); w != None {
		return t.WordSenses.At(w)
	}
	return nil
}

// spellingNo gives the number by which words and senses name a spelling, or None.
func (t *Table) spellingNo(spelling string) SpellingNo {
	if first, end := t.WordsSpelled(text.Fold(spelling)); first < end {
		return t.Words[first].Spelling
	}
	return None
}

// Complete gives up to limit spellings that begin with a folded prefix, in
// order, and how many there are in all.
func (d *Dictionary) Complete(prefix string, limit int) (spellings []string, total int) {
	sorted := &d.Trained.Spellings
	start, end := sorted.WithPrefix(prefix)
	total = int(end - start)
	for i := SpellingNo(sorted.Len()); int(i) < d.Spellings.Len(); i++ { // those that amendments listed
		switch s := d.Spellings.At(i); {
		case !strings.HasPrefix(s, prefix):
		case sorted.Find(s) == None:
			spellings, total = append(spellings, s), total+1
		case d.Lookup(s) == 0:
			total--
		}
	}
	for i, n := start, 0; i < end && n < limit; i++ {
		if s := sorted.At(i); d.Lookup(s) != 0 {
			spellings, n = append(spellings, s), n+1
		}
	}
	slices.Sort(spellings)
	return spellings[:min(len(spellings), max(limit, 0))], total
}
