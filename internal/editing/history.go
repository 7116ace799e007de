package editing

import (
	"math"
	"slices"
	"time"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// An EditSet is one entry of the history.
type EditSet struct {
	ID           int       `json:"id"`
	Author       string    `json:"author"`
	Message      string    `json:"message"`
	Time         time.Time `json:"time"`
	Reverts      int       `json:"reverts,omitzero" doc:"The set that it undoes."`
	RevertedBy   int       `json:"reverted_by,omitzero" doc:"The set that undoes it."`
	Changes      []Change  `json:"changes" nullable:"false" doc:"With their values at the time. For a revert, those that it undoes, with before and after exchanged."`
	TotalChanges int       `json:"total_changes" doc:"How many there are, of which a page may list only some."`
}

// A Filter keeps to the edits that concern something. The zero value keeps all.
type Filter struct {
	Concept graph.Code
	Word    string // a lemma
	Lexicon string
	Set     int // an ID
}

func (f Filter) keeps(r *edit.Record) bool {
	return (f.Concept == "" || slices.Contains(r.Edit.Codes(), f.Concept)) &&
		(f.Lexicon == "" || r.Edit.Lexicon == f.Lexicon) &&
		(f.Word == "" || slices.ContainsFunc(r.Words, func(w string) bool { return text.Fold(w) == text.Fold(f.Word) }))
}

// everything is the window that shows all of a list.
var everything = browse.Window{Limit: math.MaxInt}

// History lists a version's sets that have any edit which the filter keeps, with
// only those edits. The latest comes first.
func History(knowledge *kb.KnowledgeBase, f Filter) []EditSet {
	sets, _ := HistoryPage(knowledge, f, everything, everything)
	return sets
}

// HistoryPage gives some of the sets that [History] lists, each with some of its changes, and the number of all the sets.
func HistoryPage(knowledge *kb.KnowledgeBase, f Filter, ofSets, ofChanges browse.Window) (sets []EditSet, total int) {
	l, sets := ledgerOf(knowledge), []EditSet{}
	reverted := l.Reverted()
	for id := l.Latest(); id > 0; id-- {
		s := l.Set(id)
		subject, _ := l.Subject(s)
		if f.Set != 0 && f.Set != id || !slices.ContainsFunc(subject.Records, func(r edit.Record) bool { return f.keeps(&r) }) {
			continue
		}
		if total++; ofSets.Shows(total - 1) {
			changes, n := l.changesOf(s, f, ofChanges)
			sets = append(sets, EditSet{id, s.Author, s.Message, s.Time, s.Reverts, reverted[id], changes, n})
		}
	}
	return sets, total
}

// Unapplied lists the edits that are kept but cannot take effect, the oldest first.
func Unapplied(knowledge *kb.KnowledgeBase) (changes []Change) {
	l := ledgerOf(knowledge)
	for _, ref := range edit.SortedRefs(l.unapplied) {
		changes = append(changes, l.changeAt(ref))
	}
	return changes
}

// Export gives edits to publish elsewhere, the oldest first: those that take
// effect and that the filter keeps. If that names a set, they need not take effect.
func Export(knowledge *kb.KnowledgeBase, f Filter) (edits []edit.Edit, err error) {
	h, refs := knowledge.Edits.History, knowledge.Edits.Standing
	if f.Set != 0 {
		set := h.Set(f.Set)
		if set == nil || set.Reverts != 0 {
			return nil, wsd.Invalid("set", "there is no such set, or it is a revert, which has no edits of its own")
		}
		refs = make([]edit.Ref, len(set.Records))
		for i := range refs {
			refs[i] = edit.Ref{Set: set.ID, Index: i}
		}
	}
	for _, ref := range refs {
		if r := h.Record(ref); f.keeps(r) {
			edits = append(edits, r.Edit)
		}
	}
	return edits, nil
}
