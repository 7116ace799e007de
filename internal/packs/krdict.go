package packs

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/lexicon"
)

var (
	krPOS    = table("krdict-pos.tsv", asPOSSet)
	krGrades = table("krdict-grades.tsv", asNumber)
	krLabels = table("krdict-labels.tsv", regexp.Compile)
)

func buildKrdict(b *builder) error {
	entries, err := readKrEntries(b)
	if err != nil {
		return err
	}
	equivalents, err := parseLists(b, krdictEnglish, parseKrEquivalents)
	if err != nil {
		return err
	}
	english := map[krMeaning]krEnglish{}
	for _, e := range equivalents {
		english[e.krMeaning] = e.krEnglish
	}
	b.Categories, b.Explanations = map[string]string{}, map[lexicon.SenseID]string{}
	lemmas := map[string]bool{}
	for _, e := range entries {
		lemmas[e.Lemma] = true
	}
	for _, e := range entries {
		if e.Category != "" {
			b.Categories[e.ID] = e.Category
		}
		for _, s := range e.Senses {
			translated := english[krMeaning{e.Lemma, s.Definition}]
			sense := e.sense(s, translated.equivalents)
			sense.RareSpellings = e.otherSpellings(lemmas)
			sense.Variants = append(sense.Variants, sense.RareSpellings...)
			b.Lexicon.Senses, b.Explanations[sense.ID] = append(b.Lexicon.Senses, sense), translated.explanation
		}
	}
	hints, err := readRows(b, wiktionaryKorean, 3)
	if err != nil {
		return err
	}
	b.Hints = map[string][]wordnet.ID{}
	for _, row := range hints {
		b.Hints[row[2]] = lists.AppendNew(b.Hints[row[2]], wordnet.ID(row[0]))
	}
	b.holdOut()
	b.progress("linking senses")
	if err := linkKrdict(b, entries, english); err != nil {
		return err
	}
	for i := range b.Lexicon.Senses {
		s := &b.Lexicon.Senses[i]
		s.Frequency += krShares()[shorthash.Sense(s.Lemma, s.Gloss)] / 100 * leastEstimatedUses
	}
	return nil
}

// krShares says how a common spelling's uses divide among its senses, of which the dictionary says nothing.
var krShares = table("krdict-shares.tsv", asNumber)

// readKrEntries gives the entries by lemma and homograph number. Of two copies
// of an entry it keeps the later.
func readKrEntries(b *builder) ([]*krEntry, error) {
	documents, err := parseLists(b, krdict, parseKrEntries)
	if err != nil {
		return nil, err
	}
	var entries []*krEntry
	seen := map[string]*krEntry{}
	for _, e := range documents {
		switch {
		case e == nil:
			b.skip("spellings from other dictionaries", 1)
		case seen[e.ID] == nil:
			seen[e.ID] = e
			entries = append(entries, e)
		default:
			b.skip("older copies of an entry", 1)
			if e.Fetched > seen[e.ID].Fetched {
				*seen[e.ID] = *e
			}
		}
	}
	slices.SortFunc(entries, func(x, y *krEntry) int {
		return cmp.Or(cmp.Compare(x.Lemma, y.Lemma), cmp.Compare(x.Number, y.Number), cmp.Compare(x.ID, y.ID))
	})
	return entries, nil
}

// otherSpellings gives the misspellings and abbreviations that the dictionary
// lists for searching, but for those that are words of their own or one character.
func (e *krEntry) otherSpellings(lemmas map[string]bool) (spellings []string) {
	for query := range strings.SplitSeq(e.Queries, ",") {
		if query = strings.TrimSpace(query); utf8.RuneCountInString(query) > 1 && !lemmas[query] {
			spellings = lists.AppendNew(spellings, query)
		}
	}
	return spellings
}

// krOriginSigns removes the signs that say how a word departs from its origin.
var krOriginSigns = strings.NewReplacer("←", "", "▼", "", "▽", "")

// krNoEquivalent stands in the dictionary in place of a translation.
const krNoEquivalent = "(no equivalent expression)"

func (e *krEntry) sense(s krSense, english string) lexicon.Sense {
	sense := lexicon.Sense{
		ID:        lexicon.SenseID(e.ID + "." + s.ID),
		Lemma:     e.Lemma,
		POS:       krPOS()[e.POS],
		Entry:     e.ID,
		Gloss:     s.Definition,
		Reading:   e.Origin,
		Origin:    krOriginSigns.Replace(e.Origin),
		Frequency: krGrades()[e.Grade],
		Examples:  lists.AppendNew(nil, slices.Concat(s.Phrases, s.Sentences, s.Dialogue)...),
		Notes:     lists.AppendNew(nil, e.Note, s.Note, s.PatternNote),
	}
	if bare := strings.Trim(e.Lemma, "-"); bare != e.Lemma {
		sense.Variants = []string{bare} // an affix as a text has it
	}
	for _, mark := range lexicon.Marks() {
		if formula := krLabels()[string(mark)]; formula != nil && formula.MatchString(e.POS+": "+s.Definition) {
			sense.Marks = append(sense.Marks, mark)
		}
	}
	if s.Pattern != "" {
		sense.Notes = append(sense.Notes, "pattern: "+s.Pattern)
	}
	for word := range strings.SplitSeq(strings.ReplaceAll(english, krNoEquivalent, ""), ";") {
		sense.Translations = lists.AppendNew(sense.Translations, strings.TrimSpace(word))
	}
	return sense
}
