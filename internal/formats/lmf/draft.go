package lmf

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A draft turns a lexicon into the elements of a wordnet.
type draft struct {
	*Writer
	id, lang string

	entries []*entry
	synsets []*synset
	frames  []frame

	entryOf  map[entryKey]*entry
	synsetOf map[synsetKey]*synset
	frameOf  map[string]string          // ids by text
	written  map[lexicon.SenseID]member // the first of those that each sense became
	concepts []graph.ID                 // that have a synset, in order
	related  map[relationKey]bool
}

// An entry has one part of speech, one reading and one list of forms.
type entryKey struct{ homograph, lemma, pos, reading, variants string }

// A synsetKey has a concept, or else a part of speech with the lexicon's own synset or sense.
type synsetKey struct {
	concept     graph.Code
	pos, synset string
	sense       lexicon.SenseID
}

// A member is a Sense element, which stays in its place while its entry grows.
type member struct {
	entry  *entry
	index  int
	synset *synset
}

func (m member) sense() *sense { return &m.entry.Senses[m.index] }

type relationKey struct {
	from string
	relation
}

func newDraft(w *Writer, lex *lexicon.Lexicon) *draft {
	d := &draft{
		Writer: w, id: w.newID(lex.Name), lang: string(lex.Lang), entryOf: map[entryKey]*entry{}, synsetOf: map[synsetKey]*synset{},
		frameOf: map[string]string{}, written: map[lexicon.SenseID]member{}, related: map[relationKey]bool{},
	}
	firsts := make([]member, len(lex.Senses))
	for i := range lex.Senses {
		s := &lex.Senses[i]
		for n, pos := range posMarks(s.POS) {
			if m := d.addSense(s, pos); n == 0 {
				firsts[i], d.written[s.ID] = m, cmp.Or(d.written[s.ID], m)
			}
		}
	}
	d.linkConcepts()
	for i, s := range lex.Senses {
		for _, l := range s.Links {
			d.linkSenses(firsts[i], l)
		}
	}
	return d
}

// posMarks gives WN-LMF's marks for a sense's parts of speech. It is written once for each.
func posMarks(set text.POSSet) (marks []string) {
	if set.Content() == text.AllContent {
		return []string{"u"}
	}
	for _, mark := range []string{"n", "v", "a", "r"} {
		if set.Has(partsOfSpeech[mark]) {
			marks = append(marks, mark)
		}
	}
	switch {
	case marks != nil:
		return marks
	case set.Has(text.Conj):
		return []string{"c"}
	}
	return []string{"x"}
}

// ownID gives a new id that begins with the wordnet's, as is the custom.
func (d *draft) ownID(wanted string) string {
	return d.newID(d.id + "-" + strings.TrimPrefix(wanted, d.id+"-"))
}

func (d *draft) addSense(s *lexicon.Sense, pos string) member {
	e := d.entry(s, pos)
	id := d.ownID(string(s.ID))
	set := d.synset(s, pos)
	out := sense{ID: id, Synset: set.ID, Identifier: string(s.ID), Examples: s.Examples}
	if count := min(math.Round(s.Frequency), math.MaxUint32); count > 0 {
		out.Counts = []uint32{uint32(count)}
	}
	var frames []string
	for _, note := range s.Notes {
		if d.frameOf[note] == "" {
			d.frameOf[note] = d.ownID("frame")
			d.frames = append(d.frames, frame{ID: d.frameOf[note], Text: note})
		}
		frames = lists.AppendNew(frames, d.frameOf[note])
	}
	out.Frames = strings.Join(frames, " ")
	e.Senses = append(e.Senses, out)
	return member{e, len(e.Senses) - 1, set}
}

func (d *draft) entry(s *lexicon.Sense, pos string) *entry {
	key := entryKey{s.Entry, s.Lemma, pos, s.Reading, strings.Join(s.Variants, "\x00")}
	e := d.entryOf[key]
	if e == nil {
		e = &entry{ID: d.ownID(s.Lemma + "-" + pos), Lemma: form{Written: s.Lemma, POS: pos, Pronunciations: lists.AppendNew(nil, s.Reading)}}
		for _, variant := range s.Variants {
			if variant != s.Lemma && !slices.ContainsFunc(e.Forms, func(f form) bool { return f.Written == variant }) {
				e.Forms = append(e.Forms, form{Written: variant})
			}
		}
		d.entryOf[key], d.entries = e, append(d.entries, e)
	}
	return e
}

// synset gives the sense's synset. Unless that is a concept itself, as in an
// imported wordnet, the sense's concepts are its topics.
func (d *draft) synset(s *lexicon.Sense, pos string) *synset {
	var set *synset
	if id, ok := d.ontology.Lookup(graph.Code(s.Synset)); ok && slices.Contains(s.Concepts, graph.Code(s.Synset)) {
		if set = d.concept(id); !set.hasWords() { // this is its first word
			set.POS, set.Lexicalized, set.Title, set.Definitions = pos, "", "", nil
		}
	} else {
		key := synsetKey{pos: pos, synset: s.Synset}
		if s.Synset == "" {
			key.sense = s.ID
		}
		if set = d.synsetOf[key]; set == nil {
			set = &synset{ID: d.ownID(cmp.Or(s.Synset, string(s.ID)+"-"+pos)), POS: pos, Identifier: s.Synset}
			d.synsetOf[key], d.synsets = set, append(d.synsets, set)
		}
	}
	set.Definitions = lists.AppendNew(set.Definitions, s.Gloss)
	for _, code := range s.Concepts {
		if id, ok := d.ontology.Lookup(code); ok {
			d.relate(set, "domain_topic", "has_domain_topic", d.concept(id))
		}
	}
	return set
}
