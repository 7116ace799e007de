package headfinal

import (
	"github.com/imichi-dev/imichi/internal/derived"
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// A Source is a language's dictionary, before it is compiled.
type Source struct {
	lattice.Recipe // without its Note
	// Describe appends the morphemes of an entry.
	Describe func([]Description, lattice.Origin) []Description
}

// A Description is what a language says of a morpheme in its dictionary.
type Description struct {
	text.Span                              // within the entry's surface
	Lemma, Tag, Inflection, Reading string // as in a [text.Token]. An unknown word has no lemma.
	Usual                           string // the lemma's usual spelling, if the entry is written as it is read
	Cost                            int    // added to the dictionary's
}

// openDictionary maps a language's dictionary from the user's cache. The first run
// of a program compiles it, which takes a second or two.
func openDictionary(l Language, g *grammar) *dictionary {
	data := must.Get(derived.InUserCache("analysers").Get(string(l.Lang()), func() ([]byte, error) {
		return flat.Append(nil, compile(l.Source(), g)), nil
	}))
	d := new(dictionary)
	if err := flat.Open(data, d); err != nil {
		panic(err) // this build wrote it, and its checksum holds
	}
	return d
}

// A compiler fills a dictionary, and keeps once what entries share.
type compiler struct {
	dictionary
	grammar  *grammar
	profiles map[profileKey]uint16
	names    map[string]int32
	plain    map[morpheme]uint32 // the entries that are one morpheme with no spelling of its own
}

// A profileKey holds all that decides a profile.
type profileKey struct {
	tag, inflection string
	lemma           string // if the grammar names it
	cost            int
	asWritten       bool
}

func compile(source Source, g *grammar) *dictionary {
	c := compiler{grammar: g, profiles: map[profileKey]uint16{}, names: map[string]int32{}, plain: map[morpheme]uint32{}}
	var parts []Description
	source.Note = func(o lattice.Origin) uint32 {
		parts = source.Describe(parts[:0], o)
		return uint32(c.note(c.add(parts, o.Surface)))
	}
	c.Dictionary = lattice.Compile(source.Recipe)
	return &c.dictionary
}

// note gives that of the entry whose first morpheme is given.
func (c *compiler) note(first uint32) note {
	switch m := c.Morphemes[first]; {
	case m.More > 0 || c.Profiles[m.Profile].POS != text.Noun:
		return note(first)
	case c.Profiles[m.Profile].Is(Name):
		return note(first) | isNoun | isName
	}
	return note(first) | isNoun
}

// add stores the morphemes of an entry, and gives the index of the first.
func (c *compiler) add(parts []Description, surface string) uint32 {
	first := uint32(len(c.Morphemes))
	for i, p := range parts {
		m := c.store(p, surface)
		m.More = must.Narrow[uint8](len(parts) - 1 - i)
		if len(parts) == 1 && m.Lemma|m.Reading|m.Usual == 0 {
			m.Text = 0
			if shared, ok := c.plain[m]; ok {
				return shared
			}
			c.plain[m] = first
		}
		c.Morphemes = append(c.Morphemes, m)
	}
	return first
}

func (c *compiler) store(p Description, surface string) morpheme {
	p.Lemma = text.Fold(p.Lemma)
	asWritten := surface != "" && p.Lemma == surface
	m := morpheme{
		Text: uint32(len(c.Text)), Profile: c.profile(p, asWritten),
		Start: must.Narrow[uint8](p.Start), Trailing: must.Narrow[uint8](len(surface) - p.End),
	}
	if !asWritten {
		m.Lemma = c.spell(p.Lemma)
	}
	m.Reading = c.spell(p.Reading)
	m.Usual = c.spell(p.Usual)
	return m
}

// spell adds to the dictionary's text, and gives the length added.
func (c *compiler) spell(s string) uint8 {
	c.Text = append(c.Text, s...)
	return must.Narrow[uint8](len(s))
}

func (c *compiler) profile(p Description, asWritten bool) uint16 {
	key := profileKey{tag: p.Tag, inflection: p.Inflection, cost: p.Cost, asWritten: asWritten}
	if c.grammar.lemmas[p.Lemma] {
		key.lemma = p.Lemma
	}
	number, ok := c.profiles[key]
	if !ok {
		number = must.Narrow[uint16](len(c.Profiles))
		c.profiles[key] = number
		class := c.grammar.classify(p.Tag, p.Inflection, p.Lemma)
		c.Profiles = append(c.Profiles, profile{class, c.name(p.Tag), c.name(p.Inflection), must.Narrow[int8](p.Cost), asWritten})
	}
	return number
}

func (c *compiler) name(s string) int32 {
	if _, ok := c.names[s]; !ok {
		c.names[s] = c.Names.Add(s)
	}
	return c.names[s]
}
