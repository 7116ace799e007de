package importer

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
)

// detachSets does for the sets that come after the one with the ID since what
// [build.followConcepts] does for layers. Old is the version that has them, and
// next the newly imported ontology. Each set has its own detached codes, since a
// later one may use a code in its new meaning.
func detachSets(h *edit.History, since int, old *kb.KnowledgeBase, next *graph.Ontology) {
	if h.Latest() == since || old.Imported.Digest() == next.Digest() {
		return
	}
	m, added := compareMeanings(old.Imported, next), map[graph.Code]bool{}
	for _, e := range h.Edits(0) {
		if e.Op == edit.AddConcept {
			added[e.Concept] = true
		}
	}
	for id := since + 1; id <= h.Latest(); id++ {
		set, detached := h.Set(id), map[graph.Code][]uint32{}
		for _, r := range set.Records {
			for _, code := range r.Edit.Codes() {
				_, imported := old.Imported.Lookup(code)
				_, present := next.Lookup(code)
				switch labels, was := set.Detached[code]; {
				case added[code] && !present: // the code is free for the edit that adds it
				case was:
					if !kb.Labels(labels).KeptBy(next, code) {
						detached[code] = labels
					}
				case imported && m.same(code), labelsIn(old.Ontology, code).KeptBy(next, code): // an export has the edited labels
				case imported:
					detached[code] = labelsIn(old.Imported, code)
				default:
					detached[code] = labelsIn(old.Ontology, code)
				}
			}
		}
		set.Detached = detached
	}
}

func labelsIn(o *graph.Ontology, code graph.Code) kb.Labels {
	if id, ok := o.Lookup(code); ok {
		return kb.LabelsOf(o.Concept(id))
	}
	return kb.Unknown()
}

// formerLexicon gives a version's lexicon as it was imported, if the history names any of its
// senses. If it is gone or damaged, which an import must be able to mend, those stand for it.
func formerLexicon(old *kb.KnowledgeBase, h *edit.History, name string) *lexicon.Lexicon {
	named := &lexicon.Lexicon{Senses: h.Lexicons[name].Senses}
	if v := volumeNamed(old, name); v != nil && len(named.Senses) > 0 {
		lex, _ := v.Lexicon()
		return cmp.Or(lex, named)
	}
	return named
}

type meaning struct{ lemma, gloss string }

// idsByMeaning indexes the senses of some words.
func idsByMeaning(lex *lexicon.Lexicon, words map[string]bool) map[meaning][]lexicon.SenseID {
	ids := map[meaning][]lexicon.SenseID{}
	for i := range lex.Senses {
		if s := &lex.Senses[i]; words[s.Lemma] && s.Gloss != "" {
			ids[meaning{s.Lemma, s.Gloss}] = append(ids[meaning{s.Lemma, s.Gloss}], s.ID)
		}
	}
	return ids
}

// noteRenumberings marks, in each set after the one with the ID since, the senses whose
// ids a newly imported lexicon has given to others of the same words, as happens when a
// dictionary inserts or deletes a sense. It takes the mark off those that have their ids back.
func noteRenumberings(h *edit.History, since int, name string, former, lex *lexicon.Lexicon) {
	old, words := map[lexicon.SenseID]string{}, map[string]bool{}
	glossed := map[meaning]bool{} // by id, not by lemma: an export has these glosses
	for _, s := range h.Lexicons[name].Senses {
		old[s.ID] = s.Gloss
	}
	for _, set := range h.Sets {
		for _, r := range set.Records {
			for _, word := range r.Words {
				words[word] = true
			}
			glossed[meaning{string(r.Edit.Sense), r.Edit.Gloss}] = true
		}
	}
	ids, taken := idsByMeaning(lex, words), map[lexicon.SenseID]bool{} // the ids that have the former gloss of another
	for m, had := range idsByMeaning(former, words) {
		for _, id := range ids[m] {
			taken[id] = taken[id] || old[id] != "" && !slices.Contains(had, id) && !glossed[meaning{string(id), m.gloss}]
		}
	}
	for id := since + 1; id <= h.Latest(); id++ {
		set, was := h.Set(id), *h.Set(id)
		set.Renumbered = slices.DeleteFunc(slices.Clone(was.Renumbered), func(r edit.Renumbering) bool { return r.Lexicon == name })
		for _, r := range set.Records {
			if r.Edit.Lexicon != name || r.Edit.Sense == "" || set.RenumberingOf(&r.Edit) != nil {
				continue
			}
			mark := *cmp.Or(was.RenumberingOf(&r.Edit), &edit.Renumbering{Lexicon: name, Was: r.Edit.Sense, Gloss: old[r.Edit.Sense]})
			now := ids[meaning{r.Words[0], mark.Gloss}]
			if len(now) > 0 {
				mark.Is = now[0]
			}
			if (mark.Is != "" || taken[mark.Was] || was.RenumberingOf(&r.Edit) != nil) && !slices.Contains(now, mark.Was) {
				set.Renumbered = append(set.Renumbered, mark)
			}
		}
	}
}

// ErrDiverged reports a version that differs from another in more than later edits.
var ErrDiverged = errors.New("the versions differ in more than later edits")

// CatchUp gives what [Build] built over base, with the edits that the version
// latest has added to base meanwhile. The next import trains on those.
func CatchUp(built, base, latest *kb.KnowledgeBase) (*kb.KnowledgeBase, error) {
	known, all := base.Edits.History, latest.Edits.History
	since := known.Latest()
	extends := all.Latest() > since && slices.EqualFunc(known.Sets, all.Sets[:since], func(a, b edit.Set) bool { return reflect.DeepEqual(a, b) })
	if !extends || base.ImportedVersion() != latest.ImportedVersion() || built.Edits.History.Latest() != since { // the last if the import removes the edits
		return nil, ErrDiverged
	}
	h := built.Edits.History.Clone()
	h.Sets = append(h.Sets, all.Sets[since:]...)
	detachSets(h, since, latest, built.Imported)
	for _, v := range built.Volumes {
		old := volumeNamed(latest, v.Name)
		if old == nil || old.SourceDigest == v.SourceDigest || len(all.Lexicons[v.Name].Senses) == 0 {
			continue
		}
		lex, err := v.Lexicon()
		if err != nil {
			return nil, err
		}
		noteRenumberings(&edit.History{Sets: h.Sets, Lexicons: all.Lexicons}, since, v.Name, formerLexicon(latest, all, v.Name), lex)
	}
	if err := built.NoteSenses(h, h.Edits(since)); err != nil {
		return nil, err
	}
	return built.WithEdits(h)
}
