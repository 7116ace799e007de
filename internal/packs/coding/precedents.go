package coding

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// An equivalent is an English translation of senses with some part of speech.
type equivalent struct {
	phrase string
	pos    text.POS
}

// precedents finds the reviewed senses that have a say on another sense. Its
// numbers are places in the election's senses.
type precedents struct {
	withEquivalent map[equivalent][]int
	linkedTo       map[int][]int // by a link in either direction
}

func (e *election) indexPrecedents() precedents {
	p := precedents{map[equivalent][]int{}, map[int][]int{}}
	hasConcept := func(i int) bool { return len(e.reviewed.of[e.senses[i].ID]) > 0 }
	link := func(from, to int) {
		if hasConcept(from) && !slices.Contains(p.linkedTo[to], from) {
			p.linkedTo[to] = append(p.linkedTo[to], from)
		}
	}
	for i := range e.senses {
		for _, l := range e.senses[i].Links {
			// A hypernym votes as the head word already, and a hyponym is too narrow.
			if target, ok := e.byID[l.Target]; ok && l.Kind != lexicon.Hypernym {
				link(i, target)
				link(target, i)
			}
		}
		if hasConcept(i) {
			for _, key := range equivalentsOf(&e.senses[i]) {
				p.withEquivalent[key] = append(p.withEquivalent[key], i)
			}
		}
	}
	return p
}

func equivalentsOf(s *lexicon.Sense) (keys []equivalent) {
	if s.POS.Content() == 0 {
		return nil
	}
	pos := s.POS.List()[0]
	for _, phrase := range s.Translations[:min(len(s.Translations), maxEquivalents)] {
		keys = lists.AppendNew(keys, equivalent{phrase, pos})
	}
	return keys
}

const (
	// reviewedLinkWeight is low because a cross-reference may lead to another
	// kind of thing, and because the link may have its ordinary vote as well.
	reviewedLinkWeight = 0.4
	// sharedEquivalentWeight is for each equivalent in common. One alone may be
	// a homonym, like "crane", so it counts half as much as WordNet's reading of it.
	sharedEquivalentWeight = 0.5
	// enoughShared is how many equivalents in common leave no doubt.
	enoughShared = 3
)

// precedentBallots gives the votes of the reviewed senses that are linked to
// sense i, and of those that share its English equivalents.
func (e *election) precedentBallots(p precedents, i int) []ballot {
	concept := func(j int) shares { return e.reviewed.of[e.senses[j].ID] }
	linked, alike := ballot{weight: reviewedLinkWeight, by: byPrecedent}, ballot{by: byPrecedent}
	for _, j := range p.linkedTo[i] {
		linked.shares = linked.add(concept(j)[0].concept, 1)
	}
	own := equivalentsOf(&e.senses[i])
	var candidates []int
	for _, key := range own {
		candidates = append(candidates, p.withEquivalent[key]...)
	}
	slices.Sort(candidates)
	for _, j := range slices.Compact(candidates) {
		theirs := equivalentsOf(&e.senses[j])
		all := len(own) + len(theirs)
		shared := len(slices.DeleteFunc(theirs, func(key equivalent) bool { return !slices.Contains(own, key) }))
		dice := 2 * float32(shared) / float32(all)
		weight := sharedEquivalentWeight * float32(min(shared, enoughShared)) * dice
		alike.shares, alike.weight = alike.add(concept(j)[0].concept, weight*weight), max(alike.weight, weight)
	}
	linked.shares, alike.shares = linked.top(), alike.top()
	return []ballot{linked, alike}
}

// isPronoun reports whether the sense's first equivalent is an English pronoun.
func isPronoun(s *lexicon.Sense) bool {
	if len(s.Translations) == 0 {
		return false
	}
	word, _, _ := strings.Cut(s.Translations[0], " (")
	return tables().pronoun[word]
}
