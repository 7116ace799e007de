package importer

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
)

// A likeness tells what two ontologies have alike, once some edits' merges are made in both.
type likeness struct {
	a, b             *graph.Ontology
	aCounts, bCounts map[graph.Relation]float64
}

func likenessOf(a, b *graph.Ontology, edits *edit.State) likeness {
	return likeness{a, b, mergedCounts(a, edits), mergedCounts(b, edits)}
}

func mergedCounts(o *graph.Ontology, edits *edit.State) map[graph.Relation]float64 {
	counts := map[graph.Relation]float64{}
	for _, r := range o.Relations() {
		counts[edits.AfterMerges(r)] += r.Count
	}
	return counts
}

func (l likeness) count(t graph.Relation) bool { return sameCount(l.aCounts[t], l.bCounts[t]) }

func sameCount(a, b float64) bool { return math.Abs(a-b) <= a*graph.CountRounding }

func (l likeness) parents(code graph.Code) bool {
	a, b := conceptIn(l.a, code), conceptIn(l.b, code)
	return a != nil && b != nil && slices.Equal(a.Parents, b.Parents)
}

// concept compares all but the parents.
func (l likeness) concept(code graph.Code) bool {
	a, b := conceptIn(l.a, code), conceptIn(l.b, code)
	if a == nil || b == nil {
		return false
	}
	a.Parents, b.Parents = nil, nil
	return reflect.DeepEqual(a, b)
}

func conceptIn(o *graph.Ontology, code graph.Code) *graph.Concept {
	if id, ok := o.Lookup(code); ok {
		return new(o.Concept(id))
	}
	return nil
}

// written gives the new ontology as its source has it, with the layers that an export holds.
func (b *build) written() *graph.Ontology { return cmp.Or(b.withLayers, b.ontology) }

// keepWhatSourcesHave keeps the edits from being made twice over sources that have
// them already: what those have as the stored version does, stays so. See [edit.Kept].
func (b *build) keepWhatSourcesHave(h *edit.History) error {
	old := b.stored
	if h.Latest() == 0 || old.Imported.Digest() == b.ontology.Digest() {
		return nil
	}
	unchanged := likenessOf(old.Imported, b.ontology, old.Edits)
	for i := range h.Sets {
		k := &h.Sets[i].Kept
		k.Counts = lists.Filter(k.Counts, func(c graph.Relation) bool {
			return unchanged.count(old.Edits.AfterMerges(c)) &&
				conceptIn(b.ontology, c.Source) != nil && conceptIn(b.ontology, c.Target) != nil
		})
		k.Parents, k.Concepts = lists.Filter(k.Parents, unchanged.parents), lists.Filter(k.Concepts, unchanged.concept)
	}
	state := edit.Replay(h, b.ontology, nil)
	replayed, err := state.Ontology()
	if err != nil {
		return err
	}
	revived := map[graph.Code]bool{} // named by edits that had no effect so far, which the sources therefore lack
	for _, ref := range state.Standing {
		if old.Edits.Unapplied[ref] != "" {
			for _, code := range h.Record(ref).Edit.Codes() {
				revived[code], revived[state.Survivor(code)] = true, true
			}
		}
	}
	settled := func(codes ...graph.Code) bool {
		return !slices.ContainsFunc(codes, func(code graph.Code) bool { return revived[code] || conceptIn(b.ontology, code) == nil })
	}
	had, stays, k := likenessOf(old.Ontology, b.written(), old.Edits), likenessOf(old.Ontology, replayed, old.Edits), &h.Set(h.Latest()).Kept
	for _, t := range state.EditedRelations() {
		merged := old.Edits.Survivor(t.Source) != t.Source || old.Edits.Survivor(t.Target) != t.Target
		if had.count(t) && !stays.count(t) && !merged && settled(t.Source, t.Target) {
			t.Count = had.bCounts[t]
			k.Counts = append(k.Counts, t)
		}
	}
	for _, code := range state.EditedConcepts() {
		if had.parents(code) && !stays.parents(code) && settled(code) && !slices.ContainsFunc(conceptIn(replayed, code).Parents, func(p graph.Code) bool { return revived[p] }) {
			k.Parents = append(k.Parents, code)
		}
		if had.concept(code) && !stays.concept(code) && settled(code) {
			k.Concepts = append(k.Concepts, code)
		}
	}
	return nil
}

// warnOfOverruledSources reports each value that the sources have changed, and that an edit hides.
func (b *build) warnOfOverruledSources() {
	old, h, seen := b.stored, b.edits.History, map[string]bool{}
	oldSenses, senses := sensesByID(old.Edits.History), sensesByID(h)
	for _, ref := range slices.Backward(b.edits.Standing) {
		e := &h.Record(ref).Edit
		if seen[e.Thing()] {
			continue
		}
		seen[e.Thing()] = true
		var now string
		var known []string // the values that are no news
		if id := [2]string{e.Lexicon, string(e.Sense)}; e.Lexicon != "" {
			now = b.senseValue(e, senses[id])
			known = []string{b.senseValue(e, oldSenses[id]), b.senseValue(e, &lexicon.Sense{Gloss: e.Gloss, Concepts: e.Concepts})}
		} else {
			now = valueIn(b.written(), e)
			known = []string{valueIn(old.Imported, e), valueIn(old.Ontology, e), valueIn(b.edited, e)}
		}
		if now != "" && !slices.Contains(known, now) {
			b.src.Findings.Add(source.Overruled, editsPlace,
				"the sources now have %s for %s, but edit %d of set %d overrules that; edit it again, or revert the set", now, e.Thing(), ref.Index+1, ref.Set)
		}
	}
}

// sensesByID gives the imported senses that a history names, by lexicon and id.
func sensesByID(h *edit.History) map[[2]string]*lexicon.Sense {
	senses := map[[2]string]*lexicon.Sense{}
	for name, base := range h.Lexicons {
		for i, s := range base.Senses {
			senses[[2]string{name, string(s.ID)}] = &base.Senses[i]
		}
	}
	return senses
}

// senseValue words what an edit sets in a sense, or gives "" if it sets nothing or there is no sense.
func (b *build) senseValue(e *edit.Edit, s *lexicon.Sense) string {
	if s == nil {
		return ""
	}
	codes := lists.Unique(lists.Map(s.Concepts, b.edits.Survivor))
	return map[edit.Op]string{
		edit.Gloss: fmt.Sprintf("%q", s.Gloss), edit.File: fmt.Sprint(codes), edit.AddSense: fmt.Sprintf("%q under %v", s.Gloss, codes),
	}[e.Op]
}

// valueIn words what an ontology has for the thing that an edit sets, or gives "" if it lacks the concept.
func valueIn(o *graph.Ontology, e *edit.Edit) string {
	c := conceptIn(o, cmp.Or(e.Concept, e.Source))
	switch label := (graph.Text{Lang: e.Lang, Value: e.Text}); {
	case c == nil:
		return ""
	case e.Relation == graph.IsA:
		return fmt.Sprintf("%q", lists.Filter(c.Parents, func(p graph.Code) bool { return p == e.Target }))
	case e.Relation != "":
		return fmt.Sprintf("a count of %.6g", countIn(o, graph.Relation{Source: e.Source, Type: e.Relation, Target: e.Target}))
	case e.Op == edit.Move:
		return fmt.Sprintf("%q", c.Parents)
	case e.Op == edit.AddConcept:
		return fmt.Sprintf("%q under %q", labelsOfEdit(c, e), c.Parents)
	case e.Op == edit.Define, e.Op == edit.Undefine:
		return fmt.Sprintf("%q", lists.Filter(c.Definitions, func(t graph.Text) bool { return t.Lang == e.Lang }))
	case e.Op != edit.Label && e.Op != edit.Unlabel:
		return fmt.Sprintf("deprecated: %t, replaced by %q", c.Deprecated, c.ReplacedBy)
	case e.Kind == "":
		return fmt.Sprintf("%q", c.Labels[e.Lang])
	default:
		return fmt.Sprintf("%q", lists.Filter(slices.Concat(c.AltLabels, c.HiddenLabels), func(t graph.Text) bool { return t == label }))
	}
}

// labelsOfEdit gives a concept's labels in the languages in which an edit gives it some.
func labelsOfEdit(c *graph.Concept, e *edit.Edit) (labels []string) {
	for lang := range e.Labels {
		labels = append(labels, c.Labels[lang])
	}
	slices.Sort(labels)
	return labels
}
