package dict

import (
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// Changes says how an amended dictionary differs from the trained one, for the
// other tables to follow.
type Changes struct {
	// Senses are the new ones, in the order of their numbers.
	Senses []lexicon.Sense
	// Words has the words that are new, have moved, or have gained or lost a sense, each with
	// the number that it had in training, or None.
	Words map[WordNo]WordNo
	// Refiled has the senses whose concepts were set.
	Refiled map[SenseNo][]ConceptNo
	// Members has the concepts whose senses have changed.
	Members map[ConceptNo][]SenseNo
}

// Detached gives the codes that were bound to no concept, whatever the ontology has.
func (d *Dictionary) Detached() []graph.Code { return d.detached }

// Amend gives a trained dictionary's table with amendments, which must be possible. All
// that it numbers keeps its number. An array is copied only if it changes: those
// of an opened model have no spare capacity, so to append is to copy.
func (d *Dictionary) Amend(a *lexicon.Amendments, analyser text.Analyser) (*Table, *Changes) {
	b := &amender{builder: newBuilder(*d.Table, analyser), trained: d, withdrawn: map[SenseNo]bool{}}
	b.changes = Changes{Words: map[WordNo]WordNo{}, Refiled: map[SenseNo][]ConceptNo{}, Members: map[ConceptNo][]SenseNo{}}
	b.Codes = b.Codes.With(d.NewCodes(a))
	if len(a.Withdrawn)+len(a.Added)+len(a.Glosses)+len(a.Filings) > 0 {
		b.Senses = append(make([]Sense, 0, len(b.Senses)+len(a.Added)), b.Senses...) // its rows are about to change
	}
	b.withdraw(a.Withdrawn)
	b.addSenses(a.Added)
	for _, s := range a.Added {
		b.setGloss(s.ID, s.Lemma, s.Gloss)
		b.file(s.ID, s.Lemma, s.Concepts, s.Coding)
	}
	for _, g := range a.Glosses {
		b.setGloss(g.Sense, g.Lemma, g.Gloss)
	}
	for _, f := range a.Filings {
		b.file(f.Sense, f.Lemma, f.Concepts, lexicon.EditedCoding)
	}
	b.moveMembers(a.Merges)
	b.Concepts = b.Concepts.With(len(b.Senses), b.changes.Refiled)

	return &b.Table, &b.changes
}

// Amended binds a table that amendments with some merges have made of d's.
func (d *Dictionary) Amended(t *Table, merges []lexicon.Merge) *Dictionary {
	amended := *d
	amended.Table = t
	amended.bind(merges)
	return &amended
}

// An amender is a builder that began with a trained table.
type amender struct {
	*builder
	trained   *Dictionary
	changes   Changes
	withdrawn map[SenseNo]bool
}

// NewCodes gives the concepts that the amendments name, and their lineages, if training did not
// know them. A detached code is new in its new meaning. An amended table owes nothing else to the ontology.
func (d *Dictionary) NewCodes(a *lexicon.Amendments) []string {
	var named []graph.Code
	for i := range a.Added {
		named = append(named, a.Added[i].Codes()...)
	}
	for _, f := range a.Filings {
		named = append(named, f.Concepts...)
	}
	for _, m := range a.Merges {
		named = append(named, m.Into)
	}
	o, added := d.Ontology, map[string]bool{}
	for _, code := range named {
		id, _ := o.Lookup(code)
		for line := []graph.ID{id}; len(line) > 0; line = o.Parents(line[0]) {
			code := string(o.Code(line[0]))
			if c := d.Codes.Find(code); added[code] || c != None && d.Node(c) != None {
				break
			}
			added[code] = true
		}
	}
	return slices.Sorted(maps.Keys(added))
}

// withdraw takes senses out of the look-ups by id and by translation, and leaves
// their rows with nothing that could match another sense's.
func (b *amender) withdraw(withdrawals []lexicon.Withdrawal) {
	for _, w := range withdrawals {
		for _, s := range b.sensesOf(w.Sense, w.Lemma) {
			row, none := &b.Senses[s], b.intern("")
			row.POS, row.Synset, row.SynsetName, row.Gloss, row.Translations, row.Origin = 0, s, none, none, none, none
			b.withdrawn[s], b.changes.Refiled[s] = true, nil
		}
	}
	b.ByID = b.ByID.With(b.ByID.Len(), without(&b.ByID, b.withdrawn))
	b.ByTranslation = b.ByTranslation.With(b.ByTranslation.Len(), without(&b.ByTranslation, b.withdrawn))
}

// without gives the lists that have any of some senses, less those.
func without[K ~int32](lists *flat.Lists[K, SenseNo], senses map[SenseNo]bool) map[K][]SenseNo {
	shorter, listed := map[K][]SenseNo{}, func(s SenseNo) bool { return senses[s] }
	for i := K(0); len(senses) > 0 && int(i) < lists.Len(); i++ {
		if slices.ContainsFunc(lists.At(i), listed) {
			shorter[i] = slices.DeleteFunc(slices.Clone(lists.At(i)), listed)
		}
	}
	return shorter
}

// addSenses appends the senses that the table lacks.
func (b *amender) addSenses(senses []lexicon.Sense) {
	first, byID := SenseNo(len(b.Senses)), map[string][]SenseNo{}
	var added []lexicon.Sense
	for _, s := range senses {
		repeated := slices.ContainsFunc(byID[string(s.ID)], func(no SenseNo) bool { return added[no-first].Lemma == s.Lemma })
		if !repeated && len(b.sensesOf(s.ID, s.Lemma)) == 0 {
			byID[string(s.ID)] = append(byID[string(s.ID)], first+SenseNo(len(added)))
			added = append(added, s)
		}
	}
	if b.changes.Senses = added; len(added)+len(b.withdrawn) == 0 {
		return
	}
	extendLists(&b.IDs, &b.ByID, byID)
	extendLists(&b.Translations, &b.ByTranslation, byTranslation(added, first))
	b.listWords(added, first)
	if slices.ContainsFunc(added, func(s lexicon.Sense) bool { return s.Synset != "" || s.Entry != "" }) {
		for s, row := range b.Senses {
			b.synsets[b.Strings.At(row.SynsetName)], b.entries[b.Strings.At(row.Entry)] = row.Synset, SenseNo(s)
		}
	}
	for i := range added {
		b.addSense(&added[i])
	}
}

// extendLists appends senses to the lists of some keys, which may be new.
func extendLists[K ~int32](index *flat.Index[K], lists *flat.Lists[K, SenseNo], more map[string][]SenseNo) {
	*index = index.With(slices.DeleteFunc(slices.Sorted(maps.Keys(more)), func(key string) bool { return index.Find(key) != None }))
	changed := map[K][]SenseNo{}
	for key, senses := range more {
		i := index.Find(key)
		if int(i) < lists.Len() {
			senses = slices.Concat(lists.At(i), senses)
		}
		changed[i] = senses
	}
	*lists = lists.With(index.Len(), changed)
}

// sensesOf gives the senses with an id, and with the lemma unless that is empty.
func (t *Table) sensesOf(id lexicon.SenseID, lemma string) []SenseNo {
	return slices.DeleteFunc(slices.Clone(t.SensesWithID(id)), func(s SenseNo) bool { return lemma != "" && t.Lemma(s) != lemma })
}

func (b *amender) setGloss(id lexicon.SenseID, lemma, gloss string) {
	for _, s := range b.sensesOf(id, lemma) {
		b.Senses[s].Gloss = b.intern(gloss)
	}
}

func (b *amender) file(id lexicon.SenseID, lemma string, codes []graph.Code, coding string) {
	for _, s := range b.sensesOf(id, lemma) {
		b.Senses[s].Coding = b.intern(coding)
		b.changes.Refiled[s] = lists.Map(codes, func(code graph.Code) ConceptNo { return b.Codes.Find(string(code)) })
	}
}

// moveMembers lists the senses that were refiled, and those of merged concepts, where they now belong.
func (b *amender) moveMembers(merges []lexicon.Merge) {
	refiled, changed := b.changes.Refiled, b.changes.Members
	members := func(c ConceptNo) []SenseNo {
		if _, ok := changed[c]; !ok && int(c) < b.Members.Len() {
			changed[c] = slices.DeleteFunc(slices.Clone(b.Members.At(c)), func(s SenseNo) bool {
				_, leaves := refiled[s]
				return leaves
			})
		}
		return changed[c]
	}
	for _, s := range slices.Sorted(maps.Keys(refiled)) {
		for _, c := range b.Concepts.At(s) {
			members(c) // which leaves s out
		}
		for _, c := range refiled[s] {
			changed[c] = append(members(c), s)
		}
	}
	for _, m := range merges {
		from, into := b.Codes.Find(string(m.From)), b.Codes.Find(string(m.Into))
		if from != None && !slices.Contains(b.trained.detached, m.From) {
			changed[into] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(members(into), members(from)))))
			changed[from] = nil
		}
	}
	b.Members = b.Members.With(b.Codes.Len(), changed)
}
