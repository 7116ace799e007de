// Package wordnet reads Princeton WordNet's database files (the WNDB format).
//
// It reads the four data files, index.sense, lexnames and frames.vrb. Links
// between synsets are resolved to pointers, and the hypernym graph is made
// acyclic, so that a walk upwards always ends.
package wordnet

import (
	"strings"

	"github.com/imichi-dev/imichi/text"
)

// A Database is a whole wordnet. It is not changed after [Parse].
type Database struct {
	Synsets []*Synset // nouns, verbs, adjectives and adverbs, each by offset

	byID    map[ID]*Synset
	byKey   map[string]*Word
	byLemma map[lemma][]*Word
}

type lemma struct {
	spelling string
	pos      text.POS
}

// An ID names a synset by offset and part of speech, as in 02084071-n.
// Adjective satellites end in -a, like other adjectives.
type ID string

// A Synset is a set of words that share a meaning.
type Synset struct {
	ID         ID
	POS        text.POS
	Lexname    string // the lexicographer file, such as noun.animal
	Words      []*Word
	Definition string
	Examples   []string
	Pointers   []Pointer // as the file has them
	Hypernyms  []*Synset // of classes and of instances, without cycles
}

// A Word is one word of a synset: a sense.
type Word struct {
	Synset   *Synset
	Lemma    string   // in its own case, with spaces between its parts
	Key      string   // the sense key, such as dog%1:05:00::
	Number   int      // its place among the lemma's senses, from 1
	Count    int      // how often it is tagged in the semantic concordances
	Position string   // where an adjective may stand: "a", "p", "ip", or "" for anywhere
	Frames   []string // a verb's sentence frames, such as "Somebody ----s something"
}

// A Pointer leads from a synset, or from one of its words, to another.
type Pointer struct {
	Symbol   Symbol
	Target   *Synset
	From, To *Word // both nil where the pointer joins whole synsets
}

// A Symbol is the kind of a pointer, as the data files write it.
type Symbol string

// The pointers that lead up. The others keep their symbols too.
const (
	Hypernym         Symbol = "@"
	InstanceHypernym Symbol = "@i"
)

// The pointers that lead to a label.
const (
	TopicDomain Symbol = ";c" // such as law
	UsageDomain Symbol = ";u" // such as slang
)

// IsHypernym reports whether the pointer leads up, from a class or an instance.
func (s Symbol) IsHypernym() bool { return s == Hypernym || s == InstanceHypernym }

// Synset gives the synset with the id, or nil.
func (db *Database) Synset(id ID) *Synset { return db.byID[id] }

// Sense gives the word with the sense key, or nil.
func (db *Database) Sense(key string) *Word { return db.byKey[key] }

// Senses gives a lemma's senses in WordNet's order. Case is ignored, and the
// parts of a multiword term are separated by spaces.
func (db *Database) Senses(spelling string, pos text.POS) []*Word {
	return db.byLemma[lemma{strings.ToLower(spelling), pos}]
}

// linkHypernyms fills in Hypernyms by a depth-first walk, leaving out each link
// back to a synset that the walk is still inside.
func (db *Database) linkHypernyms() {
	const inside, finished = 1, 2
	state := make(map[*Synset]int, len(db.Synsets))
	var visit func(*Synset)
	visit = func(s *Synset) {
		if state[s] == finished {
			return
		}
		state[s] = inside
		for _, p := range s.Pointers {
			if p.Symbol.IsHypernym() && state[p.Target] != inside { // WordNet 3.0 has one cycle
				s.Hypernyms = append(s.Hypernyms, p.Target)
				visit(p.Target)
			}
		}
		state[s] = finished
	}
	for _, s := range db.Synsets {
		visit(s)
	}
}
