// Package usage counts how often each word has each of its senses. Every
// classifier starts from these counts.
package usage

import (
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// Counts is what the uses of senses say of how common they are.
type Counts struct {
	// ByWord lists each word's senses, the most frequent first: by running text,
	// then other tagged text, then the lexicon's own figure, then examples, then dictionary order.
	ByWord       flat.Lists[dict.WordNo, Count]
	Frequency    []float32 // by sense: the lexicon's own figure
	Tagged       []float32 // by sense: its uses in tagged text, in any spelling
	Examples     []float32 // by sense: its examples
	Running      []float32 // by sense: its uses in running text, in any spelling
	SynsetTagged []float32 // by a synset's first sense: those of all its senses
	// Concepts gives each word's likeliest concepts, which stand for it when it is
	// part of another word's context.
	Concepts    flat.Lists[dict.WordNo, dict.ConceptNo]
	Inventories []InventoryNo // by word; None unless it is ambiguous and was seen
}

// A Count is how often a word was seen in one of its senses.
type Count struct {
	Sense    dict.SenseNo
	Class    int32   // its index in the word's dictionary order
	Tagged   float32 // in all tagged text; a tag of several senses is shared out in running text, and else not counted
	Running  float32 // in running text, where a tag counts in full for each of its senses
	Examples float32 // in examples
	Entry    float32 // in tagged text, in any sense of the same entry
}

// Uses is the count in tagged text and examples together.
func (c *Count) Uses() float32 { return c.Tagged + c.Examples }

// An InventoryNo numbers a list of senses to choose from. A classifier that is
// trained for each word is kept by inventory, so a word's spellings share it.
type InventoryNo int32

// Seen is how often training saw a word.
func (c *Counts) Seen(w dict.WordNo) (uses float32) {
	for _, count := range c.ByWord.At(w) {
		uses = uses + count.Tagged + count.Examples
	}
	return uses
}

// ConceptsOf gives the concepts that stand for a word, which may be None.
func (c *Counts) ConceptsOf(w dict.WordNo) []dict.ConceptNo {
	if w == dict.None {
		return nil
	}
	return c.Concepts.At(w)
}
