// Package corpus analyses a lexicon's text for training, and finds the uses of
// its senses there.
package corpus

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A Corpus is all of a lexicon's text, analysed.
type Corpus struct {
	Library         Library
	Texts           []string          // distinct: tagged text, then examples, then raw text
	Passages        []passage.Passage // by text
	Glosses, Lemmas []passage.Passage // by sense
	Tagged          []TaggedText      // in the order of the texts
	// HasRunningText says that enough of those are tagged in full to count as running text.
	HasRunningText bool
	Uses           []Use // in the order of the texts
}

// Read analyses the lexicon's text. If ctx ends, the result is of no use.
func Read(ctx context.Context, lex *lexicon.Lexicon, d *dict.Table, analyser text.Analyser) *Corpus {
	c := new(Corpus)
	mentions := c.gather(lex, d)
	c.Library.Fingerprints = parallel.Map(len(c.Texts), func(i int) uint64 { return fingerprint(c.Texts[i]) })
	slices.Sort(c.Library.Fingerprints)

	analyse := func(s string) *text.Analysis {
		if ctx.Err() != nil {
			s = ""
		}
		return analyser.Analyse(s, d)
	}
	c.Passages = make([]passage.Passage, len(c.Texts))
	c.Uses = slices.Concat(parallel.Map(len(c.Texts), func(i int) []Use {
		a := analyse(c.Texts[i])
		c.Passages[i] = passage.Read(a, d, nil)
		return findUses(a, TextNo(i), mentions[i], lex, d)
	})...)
	read := func(s string) passage.Passage { return passage.Read(analyse(s), d, nil) }
	c.Glosses = readOnce(lists.Map(lex.Senses, func(s lexicon.Sense) string { return s.Gloss }), read)
	c.Lemmas = readOnce(lists.Map(lex.Senses, func(s lexicon.Sense) string { return s.Lemma }), read)
	return c
}

// gather numbers the distinct texts, and gives what the lexicon says of each.
func (c *Corpus) gather(lex *lexicon.Lexicon, d *dict.Table) (mentions [][]mention) {
	numbers := map[string]TextNo{}
	number := func(s string) TextNo {
		if _, ok := numbers[s]; !ok {
			numbers[s] = TextNo(len(c.Texts))
			c.Texts, mentions = append(c.Texts, s), append(mentions, nil)
		}
		return numbers[s]
	}
	for _, p := range lex.Tagged {
		c.Tagged = append(c.Tagged, readTags(&p, number(p.Text), d))
	}
	complete := c.keepFullest()
	for _, t := range c.Tagged {
		kind := Tagged
		if c.HasRunningText && t.Coverage == lexicon.AllWords {
			kind = Running
		}
		for _, tag := range t.Tags {
			if len(tag.Senses) > 0 {
				mentions[t.Text] = append(mentions[t.Text], mention{tag.Senses, kind, tag.Span, t.Document})
			}
		}
	}
	for s := range lex.Senses {
		examples := lists.Map(lex.Senses[s].Examples, number)
		for _, no := range examples {
			if !complete[no] {
				mentions[no] = append(mentions[no], mention{senses: []dict.SenseNo{dict.SenseNo(s)}, kind: Example, document: passage.KeyOf(c.Texts[no])})
			}
		}
		c.Library.Examples.Add(examples)
	}
	for _, s := range c.Texts {
		c.Library.Texts.Add(s)
	}
	for _, s := range lex.Raw {
		number(s)
	}
	return mentions
}

// readOnce reads each text, and equal texts only once.
func readOnce(texts []string, read func(string) passage.Passage) []passage.Passage {
	distinct := slices.Compact(slices.Sorted(slices.Values(texts)))
	passages := parallel.Map(len(distinct), func(i int) passage.Passage { return read(distinct[i]) })
	return lists.Map(texts, func(s string) passage.Passage {
		i, _ := slices.BinarySearch(distinct, s)
		return passages[i]
	})
}

// IsSentence tells a whole sentence from a phrase by its closing punctuation.
func (c *Corpus) IsSentence(t TextNo) bool {
	return strings.TrimRightFunc(c.Texts[t], unicode.IsPunct) != c.Texts[t]
}
