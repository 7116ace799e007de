// Package coding gives a pack's senses their concept codes, so that one
// ontology serves every lexicon.
//
// The commonest senses and synsets have reviewed codes. Any other synset takes
// the concept of the nearest reviewed or anchored one. Any other sense of a
// dictionary takes the concept that its evidence agrees on: its English
// equivalents, the head word of its definition, its category, the senses that it
// is linked to, and words whose concepts are known.
package coding

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A Guide holds what is known before coding starts. Codes that its ontology
// lacks, and synsets that WordNet lacks, are passed over.
type Guide struct {
	Ontology *graph.Ontology
	// UserAnchors overrule Reviews, which overrule Anchors, synset by synset.
	UserAnchors, Anchors []source.Anchor
	Reviews              Reviews
	// Known holds lexicons that have codes already, like the starter's. Each of
	// their senses says that some sense of that word is under that concept.
	Known []*lexicon.Lexicon
}

// Tables names the tables of a source folder that a guide is made from.
func Tables() []string { return []string{"concepts", "anchors", "lexicon", "senses", "words"} }

// NewGuide gives the guide that the starter's anchors, lexicons and reviews make.
// Faults in the lexicons go to the source's findings.
//
// A word whose senses a lexicon describes has no vote. The starter describes the
// words that Kang measured on, and their votes would flatter the packs on those.
func NewGuide(src *source.Source, o *graph.Ontology) Guide {
	g := Guide{Ontology: o, Anchors: src.Anchors, Reviews: StarterReviews()}
	for _, draft := range src.Lexicons {
		known := draft.Resolve(nil, o, &src.Findings)
		known.Senses = slices.DeleteFunc(known.Senses, func(s lexicon.Sense) bool {
			return slices.ContainsFunc(draft.Senses, func(described source.Sense) bool { return described.Lemma == s.Lemma })
		})
		g.Known = append(g.Known, known)
	}
	return g
}

// A method names a way in which a code is found, as [lexicon.Sense.Coding] shows it.
type method string

const (
	byReview      method = "reviewed"
	byPrecedent   method = "reviewed sense"
	byAnchor      method = "anchor"
	byHypernym    method = "hypernym"
	byPointer     method = "related synset"
	byKnownWord   method = "known word"
	byEquivalents method = "equivalents"
	byHeadWord    method = "head word"
	byCategory    method = "category"
	byField       method = "field"
	byHint        method = "hint"
	byLink        method = "linked sense"
	bySpelling    method = "spelling"
	byDefinition  method = "definition"
	byTopic       method = "topic"
)

// Strongest gives the first of the methods that a sense's Coding lists.
func Strongest(coding string) string {
	first, _, _ := strings.Cut(coding, methodSeparator)
	return first
}

// Code fills in the Concepts and Coding of the pack's senses. A sense that no
// evidence reaches is left without. The same input gives the same codes.
func (g Guide) Code(pack *packs.Result) Summary {
	senses := pack.Lexicon.Senses
	ofSynsets, ofSenses := g.resolveSynsets(pack.WordNet), g.resolve(g.Reviews[pack.Lexicon.Name], senses)
	if len(ofSynsets.of)+len(ofSenses.of) > 0 {
		addCredit(pack.Lexicon)
	}
	synsets := g.fileSynsets(pack.WordNet, ofSynsets)
	if !slices.ContainsFunc(senses, func(s lexicon.Sense) bool { return s.Synset != "" }) {
		newElection(g, pack, synsets, ofSenses).hold()
	}
	for i := range senses {
		if f, ok := synsets[pack.WordNet.Synset(wordnet.ID(senses[i].Synset))]; ok {
			senses[i].Concepts, senses[i].Coding = []graph.Code{g.Ontology.Code(f.concept)}, string(f.by)
		}
	}
	sum := summarise(senses)
	sum.LostReviews = ofSynsets.lost + ofSenses.lost
	return sum
}

// Synsets gives the concept of each synset that an anchor reaches.
func (g Guide) Synsets(db *wordnet.Database) map[*wordnet.Synset]graph.ID {
	concepts := make(map[*wordnet.Synset]graph.ID, len(db.Synsets))
	for s, f := range g.fileSynsets(db, g.resolveSynsets(db)) {
		concepts[s] = f.concept
	}
	return concepts
}

// A Summary counts the noun and verb senses of a coded pack.
type Summary struct {
	Senses, Coded int
	By            map[string]int // the coded ones, by their strongest evidence
	LostReviews   int            // of senses that the dictionary has reworded or removed
}

func summarise(senses []lexicon.Sense) Summary {
	sum := Summary{By: map[string]int{}}
	for _, s := range senses {
		if !s.POS.Has(text.Noun) && !s.POS.Has(text.Verb) {
			continue
		}
		if sum.Senses++; len(s.Concepts) > 0 {
			sum.Coded++
			sum.By[Strongest(s.Coding)]++
		}
	}
	return sum
}

func (s Summary) String() string {
	line := fmt.Sprintf("coded %d of %d noun and verb senses", s.Coded, s.Senses)
	separator := ": by "
	for _, name := range slices.Sorted(maps.Keys(s.By)) {
		line += fmt.Sprintf("%s%s %d", separator, name, s.By[name])
		separator = ", "
	}
	if s.LostReviews > 0 {
		line += fmt.Sprintf("; skipped reviews of senses that the dictionary has reworded or removed: %d", s.LostReviews)
	}
	return line
}
