package usage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Learn counts some uses, and takes care to know nothing of those held back.
func Learn(d *dict.Table, uses, held []corpus.Use) Counts {
	bySense := func() []float32 { return make([]float32, len(d.Senses)) }
	c := Counts{Frequency: frequencies(d, held), Tagged: bySense(), Running: bySense(), Examples: bySense(), SynsetTagged: bySense()}
	for i := range uses {
		for _, s := range uses[i].Senses {
			tagged, running, examples := weigh(&uses[i])
			c.Tagged[s], c.Running[s], c.Examples[s] = c.Tagged[s]+tagged, c.Running[s]+running, c.Examples[s]+examples
			c.SynsetTagged[d.Senses[s].Synset] += tagged
		}
	}
	c.countByWord(d, uses)
	c.chooseConcepts(d)
	c.numberInventories(d)
	return c
}

// weigh gives what a use adds to the counts of each of its senses. Outside running
// text, a tag of several senses names an entry, and says nothing of any one of them.
func weigh(u *corpus.Use) (tagged, running, examples float32) {
	switch u.Kind {
	case corpus.Running:
		return 1 / float32(len(u.Senses)), 1, 0
	case corpus.Tagged:
		return f32.Indicator(len(u.Senses) == 1), 0, 0
	}
	return 0, 0, 1
}

// frequencies gives the lexicon's figure for each sense, less the tagged uses
// that are held back: the figure may have been counted in that very text, and
// would give the answers away. It may be the figure of the sense's whole entry.
func frequencies(d *dict.Table, held []corpus.Use) []float32 {
	type group struct {
		id    dict.IDNo
		entry dict.StringNo
	}
	groupOf := func(s dict.Sense) group {
		if d.Strings.At(s.Entry) != "" {
			return group{dict.None, s.Entry}
		}
		return group{s.ID, dict.None}
	}
	counted := map[group]float32{}
	for _, u := range held {
		counted[groupOf(d.Senses[u.Senses[0]])] += f32.Indicator(u.Kind == corpus.Tagged)
	}
	return lists.Map(d.Senses, func(s dict.Sense) float32 { return max(0, s.Frequency-counted[groupOf(s)]) })
}

// countByWord counts each use for its sense's headword, and for the words that
// the analyser took it for.
func (c *Counts) countByWord(d *dict.Table, uses []corpus.Use) {
	c.ByWord = flat.Lists[dict.WordNo, Count]{Ends: d.WordSenses.Ends, Items: make([]Count, len(d.WordSenses.Items))}
	add := func(u *corpus.Use, w dict.WordNo) {
		tagged, running, examples := weigh(u)
		for class, s := range d.WordSenses.At(w) {
			count := &c.ByWord.At(w)[class]
			if slices.Contains(u.Senses, s) {
				count.Tagged, count.Running, count.Examples = count.Tagged+tagged, count.Running+running, count.Examples+examples
			}
			count.Entry += f32.Indicator(u.Kind != corpus.Example && d.Senses[s].Homograph == d.Senses[u.Senses[0]].Homograph)
		}
	}
	for i := range uses {
		u := &uses[i]
		if u.At == passage.Nowhere {
			continue
		}
		add(u, u.Word)
		for _, w := range u.Read {
			if w != u.Word {
				add(u, w)
			}
		}
	}
	for w := range dict.WordNo(len(d.Words)) {
		counts := c.ByWord.At(w)
		for class, sense := range d.WordSenses.At(w) {
			counts[class].Sense, counts[class].Class = sense, int32(class)
		}
		slices.SortStableFunc(counts, func(a, b Count) int {
			return cmp.Or(cmp.Compare(b.Running, a.Running), cmp.Compare(b.Tagged, a.Tagged),
				cmp.Compare(c.Frequency[b.Sense], c.Frequency[a.Sense]), cmp.Compare(b.Examples, a.Examples))
		})
	}
}

// maxWordConcepts bounds the concepts that stand for a word. With more, a word
// of many senses would be like almost any other.
const maxWordConcepts = 3

func (c *Counts) chooseConcepts(d *dict.Table) {
	var concepts []dict.ConceptNo
	for w := range dict.WordNo(len(d.Words)) {
		concepts = c.appendConcepts(concepts[:0], d, w)
		c.Concepts.Add(concepts)
	}
}

// appendConcepts appends the concepts that stand for a word to an empty list.
func (c *Counts) appendConcepts(concepts []dict.ConceptNo, d *dict.Table, w dict.WordNo) []dict.ConceptNo {
	for _, count := range c.ByWord.At(w) {
		if own := d.Concepts.At(count.Sense); len(own) > 0 && len(concepts) < maxWordConcepts && !slices.Contains(concepts, own[0]) {
			concepts = append(concepts, own[0])
		}
	}
	return concepts
}

// numberInventories numbers the inventories in the order of their first words.
func (c *Counts) numberInventories(d *dict.Table) {
	numbers := map[string]InventoryNo{}
	c.Inventories = make([]InventoryNo, len(d.Words))
	for w := range dict.WordNo(len(d.Words)) {
		c.Inventories[w] = dict.None
		if !d.Ambiguous(w) || c.Seen(w) == 0 {
			continue
		}
		name := fmt.Sprint(d.WordSenses.At(w))
		if _, ok := numbers[name]; !ok {
			numbers[name] = InventoryNo(len(numbers))
		}
		c.Inventories[w] = numbers[name]
	}
}

// SortMembers orders the senses under each concept, the most used first.
func (c *Counts) SortMembers(d *dict.Table) {
	c.sortMembers(d, lists.Map(seq.UpTo(d.Members.Len()), func(i int) dict.ConceptNo { return dict.ConceptNo(i) }))
}

func (c *Counts) sortMembers(d *dict.Table, concepts []dict.ConceptNo) {
	used, wanted := make([]float32, len(d.Senses)), make([]bool, len(d.Senses))
	for _, concept := range concepts {
		for _, s := range d.Members.At(concept) {
			wanted[s] = true
		}
	}
	for i := range c.ByWord.Items {
		if count := &c.ByWord.Items[i]; wanted[count.Sense] {
			used[count.Sense] = max(used[count.Sense], count.Uses()+d.Senses[count.Sense].Frequency)
		}
	}
	for _, concept := range concepts {
		slices.SortStableFunc(d.Members.At(concept), func(a, b dict.SenseNo) int { return cmp.Compare(used[b], used[a]) })
	}
}
