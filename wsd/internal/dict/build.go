package dict

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Vocabulary indexes the spellings of some senses, and nothing else.
func Vocabulary(senses []lexicon.Sense) *Table {
	t := new(Table)
	t.indexWords(senses)
	return t
}

// Build lays a lexicon's senses out. The analyser readies their grammar
// conditions for its language.
func Build(senses []lexicon.Sense, o *graph.Ontology, analyser text.Analyser) Table {
	b := newBuilder(Table{}, analyser)
	b.indexWords(senses)
	b.indexTranslations(senses)
	byID, members := map[string][]SenseNo{}, map[string][]SenseNo{}
	for id := range graph.ID(o.Len()) {
		members[string(o.Code(id))] = nil
	}
	for i, s := range senses {
		byID[string(s.ID)] = append(byID[string(s.ID)], SenseNo(i))
		for _, code := range s.Concepts {
			members[string(code)] = append(members[string(code)], SenseNo(i))
		}
	}
	b.IDs, b.ByID = indexLists[IDNo](byID)
	b.Codes, b.Members = indexLists[ConceptNo](members)
	for i := range senses {
		b.addSense(&senses[i])
	}
	return b.Table
}

func indexLists[K ~int32](byKey map[string][]SenseNo) (flat.Index[K], flat.Lists[K, SenseNo]) {
	keys := slices.Sorted(maps.Keys(byKey))
	return flat.NewIndex[K](keys), flat.Join[K](lists.Map(keys, func(k string) []SenseNo { return byKey[k] }))
}

// A builder is a table whose senses are being added.
type builder struct {
	Table
	analyser text.Analyser
	interned map[string]StringNo
	synsets  map[string]SenseNo // the first sense of each
	entries  map[string]SenseNo // the latest sense of each
}

func newBuilder(t Table, analyser text.Analyser) *builder {
	return &builder{t, analyser, map[string]StringNo{}, map[string]SenseNo{}, map[string]SenseNo{}}
}

// intern stores each distinct string once.
func (b *builder) intern(s string) StringNo {
	if _, ok := b.interned[s]; !ok {
		b.interned[s] = b.Strings.Add(s)
	}
	return b.interned[s]
}

func (b *builder) addSense(s *lexicon.Sense) {
	if _, ok := b.synsets[s.Synset]; !ok || s.Synset == "" {
		b.synsets[s.Synset] = SenseNo(len(b.Senses))
	}
	homograph, rank := SenseNo(len(b.Senses)), int32(0)
	if latest, ok := b.entries[s.Entry]; ok && s.Entry != "" {
		homograph, rank = b.Senses[latest].Homograph, b.Senses[latest].Rank+1
	}
	b.entries[s.Entry] = SenseNo(len(b.Senses))
	if slices.Contains(s.Marks, lexicon.MarkAdded) {
		b.noteAdded(s)
	}
	b.RareSpellings.Add(lists.Map(s.RareSpellings, b.spellingNo))
	b.Senses = append(b.Senses, Sense{
		Homograph: homograph, Rank: rank, Origin: b.intern(text.Fold(s.Origin)), Marks: MarksOf(s.Marks...),
		ID: b.IDs.Find(string(s.ID)), Lemma: b.intern(s.Lemma), Entry: b.intern(s.Entry), Gloss: b.intern(s.Gloss),
		Reading: b.intern(s.Reading), Coding: b.intern(s.Coding), POS: int32(s.POS), Synset: b.synsets[s.Synset],
		SynsetName:   b.intern(s.Synset),
		Spelling:     b.spellingNo(s.Lemma),
		Translations: b.intern(strings.Join(s.Translations, listSeparator)),
		Notes:        b.intern(strings.Join(s.Notes, listSeparator)),
		Frequency:    float32(s.Frequency),
	})
	b.Concepts.Add(lists.Map(s.Concepts, func(code graph.Code) ConceptNo { return b.Codes.Find(string(code)) }))
	var conditions []Condition
	for _, c := range s.Conditions {
		c = c.Normal(b.analyser)
		conditions = append(conditions, Condition{b.intern(string(c.Kind)), b.intern(c.Value), b.intern(c.Note), float32(c.Weight)})
	}
	b.Conditions.Add(conditions)
	var valency []Restriction
	for _, r := range s.Valency {
		for _, code := range r.Concepts {
			if concept := b.Codes.Find(string(code)); concept != None {
				valency = append(valency, Restriction{b.intern(string(r.Case)), concept})
			}
		}
	}
	b.Valency.Add(valency)
	b.addLinks(s.Links)
}

func (b *builder) addLinks(links []lexicon.Link) {
	var hypernyms []SenseNo
	var others []Link
	for _, l := range links {
		switch targets := b.SensesWithID(l.Target); {
		case len(targets) == 0:
		case l.Kind == lexicon.Hypernym:
			hypernyms = append(hypernyms, targets[0])
		default:
			others = append(others, Link{b.intern(string(l.Kind)), targets[0]})
		}
	}
	b.Hypernyms.Add(hypernyms)
	b.Links.Add(others)
}

func (t *Table) indexWords(senses []lexicon.Sense) {
	type listing struct {
		spelling string
		pos      text.POS
		sense    SenseNo
	}
	var listings []listing
	for i := range senses {
		for _, spelling := range Spellings(&senses[i]) {
			for _, pos := range senses[i].POS.List() {
				listings = append(listings, listing{spelling, pos, SenseNo(i)})
			}
		}
	}
	slices.SortFunc(listings, func(a, b listing) int {
		return cmp.Or(strings.Compare(a.spelling, b.spelling), cmp.Compare(a.pos, b.pos), cmp.Compare(a.sense, b.sense))
	})
	var spellings []string
	for spelled := range seq.Runs(slices.Compact(listings), func(l listing) string { return l.spelling }) {
		t.FirstWord = append(t.FirstWord, WordNo(len(t.Words)))
		for word := range seq.Runs(spelled, func(l listing) text.POS { return l.pos }) {
			t.Words = append(t.Words, Word{SpellingNo(len(spellings)), int32(word[0].pos)})
			t.WordSenses.Add(lists.Map(word, func(l listing) SenseNo { return l.sense }))
		}
		spellings = append(spellings, spelled[0].spelling)
	}
	t.FirstWord = append(t.FirstWord, WordNo(len(t.Words)))
	t.Spellings = flat.NewIndex[SpellingNo](spellings)
	t.Prefixes = flat.NewFilter(len(t.Spellings.Bytes.Items) / 2) // a character takes two bytes or so, and ends a prefix
	t.addPrefixes(spellings)
}

func (t *Table) addPrefixes(spellings []string) {
	for _, spelling := range spellings {
		for end := range spelling {
			t.Prefixes.Add(spelling[:end])
		}
	}
}

// Spellings gives a sense's folded lemma, then its folded variants.
func Spellings(s *lexicon.Sense) []string {
	return lists.Map(s.Spellings(), text.Fold)
}
