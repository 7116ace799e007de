package graph

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A Match is a concept that [Ontology.Search] found.
type Match struct {
	ID    ID
	Exact bool // the whole of its code, its IRI or a label matched
}

// A nameIndex holds all codes and labels, folded, the shortest first and then by concept.
type nameIndex struct {
	text     string // all of them, end to end
	names    []name
	sketches []sketch // of each name
	byIRI    map[string]ID
}

type name struct {
	start, end uint32 // in the index's text
	id         ID
	kind       nameKind
	deprecated bool
}

type nameKind uint8

const (
	codeName nameKind = iota
	preferredName
	otherName // an alternative or hidden label, or a reading
)

// A sketch is a Bloom filter of a name's characters and of its pairs of them.
// It rules out most names far sooner than reading them would.
type sketch struct{ singles, pairs uint64 }

func sketchOf(s string) (k sketch) {
	var last rune
	for i, r := range s {
		if k.singles |= 1 << (r % 64); i > 0 {
			k.pairs |= 1 << (uint32(last<<11^r) * 0x9e3779b1 >> 26) // Fibonacci hashing, to 6 bits
		}
		last = r
	}
	return k
}

// How well a name matches, best first.
const (
	matchCode uint8 = iota // as typed: the codes "a" and "A" differ
	matchWhole
	matchWholeOther
	matchWholeDeprecated
	matchStart
	matchWordStart
	matchInside
	matchDeprecated
	noMatch
)

// Search finds the concepts with a label or a reading that contains query, a
// code that starts with it, or it as their IRI. The query is plain text, compared
// in NFKC without regard to case or runs of white space.
//
// An exact code comes first, then exact labels, the preferred before others and
// those of deprecated concepts last. Then come matches at the start of a name, at
// the start of a word, elsewhere, and in deprecated concepts. Within each, shorter
// names come first, and then lower codes. A concept appears once.
func (o *Ontology) Search(query string) []Match {
	folded := fold(query)
	if folded == "" {
		return nil
	}
	index, query := o.names(), strings.TrimSpace(query)
	var found [noMatch][]ID
	best := slices.Repeat([]uint8{noMatch}, o.Len())
	note := func(id ID, rank uint8) {
		if rank < best[id] {
			best[id], found[rank] = rank, append(found[rank], id)
		}
	}
	if id, ok := o.Lookup(Code(query)); ok {
		note(id, matchCode)
	} else if id, ok := index.byIRI[query]; ok {
		note(id, matchCode)
	}
	wanted, spaced := sketchOf(folded), " "+folded
	for i, k := range index.sketches {
		if k.singles&wanted.singles == wanted.singles && k.pairs&wanted.pairs == wanted.pairs {
			n := &index.names[i]
			note(n.id, n.match(index.text[n.start:n.end], folded, spaced))
		}
	}
	matches := make([]Match, 0, o.Len()-bytes.Count(best, []byte{noMatch}))
	for rank, ids := range found {
		for _, id := range ids {
			if int(best[id]) == rank {
				matches = append(matches, Match{id, best[id] < matchStart})
			}
		}
	}
	return matches
}

// match ranks the name's text against a query. Spaced is the query after a space.
func (n *name) match(text, query, spaced string) uint8 {
	switch at := strings.Index(text, query); {
	case at < 0 || at > 0 && n.kind == codeName:
		return noMatch
	case len(text) == len(query) && n.deprecated:
		return matchWholeDeprecated
	case len(text) == len(query) && n.kind == otherName:
		return matchWholeOther
	case len(text) == len(query):
		return matchWhole
	case n.deprecated:
		return matchDeprecated
	case at == 0:
		return matchStart
	case strings.Contains(text[at-1:], spaced):
		return matchWordStart
	}
	return matchInside
}

// FoundBy returns the alternative label or the reading by which [Ontology.Search]
// found a concept, unless its code or a preferred label matches as well.
func (o *Ontology) FoundBy(id ID, query string) (label Text, ok bool) {
	query, best := fold(query), noMatch
	o.eachName(id, o.Details(id), func(kind nameKind, folded string, shown Text) {
		if rank := (&name{kind: kind}).match(folded, query, " "+query); rank < best {
			best, label = rank, shown
		}
	})
	return label, label != Text{}
}

// eachName gives each of a concept's names, folded, and if it may be shown beside the preferred label, as it is.
func (o *Ontology) eachName(id ID, d Details, add func(kind nameKind, folded string, shown Text)) {
	add(codeName, fold(string(o.codes[id])), Text{})
	for _, labels := range o.labels {
		if labels[id] != "" {
			add(preferredName, fold(labels[id]), Text{})
		}
	}
	for _, label := range d.AltLabels {
		add(otherName, fold(label.Value), label)
	}
	for _, reading := range d.Readings {
		folded := fold(reading.Value)
		add(otherName, folded, reading)
		if typed := strings.Map(asTyped, folded); typed != folded {
			add(otherName, typed, reading)
		}
	}
	for _, label := range d.HiddenLabels {
		add(otherName, fold(label.Value), Text{})
	}
}

func (o *Ontology) indexNames() *nameIndex {
	type entry struct {
		text string
		name
	}
	const longest = 200 // characters; longer names go by concept alone
	var byLength [longest + 1][]entry
	index, count, size := &nameIndex{byIRI: map[string]ID{}}, 0, 0
	for id := range ID(o.Len()) {
		d := o.Details(id)
		if d.IRI != "" {
			index.byIRI[d.IRI] = id
		}
		o.eachName(id, d, func(kind nameKind, folded string, _ Text) {
			entries := &byLength[min(utf8.RuneCountInString(folded), longest)]
			*entries, count, size = append(*entries, entry{folded, name{id: id, kind: kind, deprecated: d.Deprecated}}), count+1, size+len(folded)
		})
	}
	var text strings.Builder
	text.Grow(size)
	index.names, index.sketches = make([]name, 0, count), make([]sketch, 0, count)
	for _, entries := range byLength {
		for _, e := range entries {
			e.start, e.end = uint32(text.Len()), uint32(text.Len()+len(e.text))
			text.WriteString(e.text)
			index.names, index.sketches = append(index.names, e.name), append(index.sketches, sketchOf(e.text))
		}
	}
	index.text = text.String()
	return index
}

// asTyped makes hiragana of katakana, and drops spaces: libraries write readings
// in katakana and part the words, and nobody types them so.
func asTyped(r rune) rune {
	switch {
	case r == ' ':
		return -1
	case 'ァ' <= r && r <= 'ヶ':
		return r - ('ァ' - 'ぁ')
	}
	return r
}

func fold(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		s = cases.Fold().String(norm.NFKC.String(s))
	} else {
		s = strings.ToLower(s)
	}
	return strings.Join(strings.Fields(s), " ")
}
