package wsd

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// A LinkedSense is a sense with the links that lead from it.
type LinkedSense struct {
	SenseDetail
	Links []SenseLink `json:"links" nullable:"false"`
}

// A SenseLink leads to another sense of the same lexicon.
type SenseLink struct {
	Kind  lexicon.LinkKind `json:"kind" enum:"synonym,hypernym,hyponym,related"`
	ID    lexicon.SenseID  `json:"id"`
	Lemma string           `json:"lemma"`
	Gloss string           `json:"gloss"`
}

// hyponym is a hypernym link seen from its other end. No lexicon stores it.
const hyponym lexicon.LinkKind = "hyponym"

// Senses gives the senses that have an id: several, where ids name synsets.
func (m *Model) Senses(id lexicon.SenseID) []LinkedSense {
	return lists.Map(m.dict.SensesWithID(id), func(s dict.SenseNo) LinkedSense { return LinkedSense{m.detail(s), m.links(s)} })
}

// SensesWithID is [Model.Senses] without the links, which take far longer to find.
func (m *Model) SensesWithID(id lexicon.SenseID) []SenseDetail {
	return lists.Map(m.dict.SensesWithID(id), m.detail)
}

// links gives the links that the lexicon states, the other words of the sense's
// synset, and its hyponyms. It passes over all the senses.
func (m *Model) links(s dict.SenseNo) []SenseLink {
	d, links, seen := m.dict, []SenseLink{}, map[SenseLink]bool{}
	add := func(kind lexicon.LinkKind, to dict.SenseNo) {
		link := SenseLink{kind, d.ID(to), d.Lemma(to), d.Strings.At(d.Senses[to].Gloss)}
		if to != s && !seen[link] {
			links, seen[link] = append(links, link), true
		}
	}
	for _, up := range d.Hypernyms.At(s) {
		add(lexicon.Hypernym, up)
	}
	for _, l := range d.Links.At(s) {
		add(lexicon.LinkKind(d.Strings.At(l.Kind)), l.Target)
	}
	synonymous := func(other dict.SenseNo) bool { return d.Senses[other].Synset == d.Senses[s].Synset }
	for other := range dict.SenseNo(len(d.Senses)) {
		if synonymous(other) {
			add(lexicon.Synonym, other)
		}
		if slices.ContainsFunc(d.Hypernyms.At(other), synonymous) {
			add(hyponym, other)
		}
	}
	slices.SortStableFunc(links, func(a, b SenseLink) int { return cmp.Compare(a.Kind, b.Kind) })
	return links
}

// Translated gives the words that have a translation, each in its most used
// such sense, the most used first.
func (m *Model) Translated(translation string) (words []SenseRef) {
	counts := &m.trained.Counts
	senses := slices.Clone(m.dict.SensesTranslated(translation))
	slices.SortStableFunc(senses, func(a, b dict.SenseNo) int {
		return cmp.Or(cmp.Compare(counts.Tagged[b], counts.Tagged[a]), cmp.Compare(counts.Frequency[b], counts.Frequency[a]))
	})
	seen := map[string]bool{}
	for _, s := range senses {
		if lemma := m.dict.Lemma(s); !seen[lemma] {
			words, seen[lemma] = append(words, *m.senseRef(s)), true
		}
	}
	return words
}
