package edit

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text/languages"
)

// A Ref names an edit of a history.
type Ref struct {
	Set   int `json:"set"`
	Index int `json:"index" doc:"In its set, from 0."`
}

// Record gives the edit that r names.
func (h *History) Record(r Ref) *Record { return &h.Set(r.Set).Records[r.Index] }

// A State is what a history makes of the imported ontology and lexicons. It
// holds only what differs from them.
type State struct {
	History *History
	// Unapplied gives the reason for each edit that is kept but cannot take
	// effect, because of a later import or revert.
	Unapplied map[Ref]string
	// Standing lists the edits that do take effect, the oldest first.
	Standing []Ref

	imported  *graph.Ontology
	types     []graph.RelationType // its own
	concepts  map[graph.Code]*graph.Concept
	relations map[graph.Relation][]graph.Relation // by key, the rows that add up; none if it was removed
	merges    []lexicon.Merge
	mergedTo  map[graph.Code]graph.Code
	lexicons  map[string]*lexiconState

	// replaying says that the edits were published earlier, perhaps over other sources. They have
	// their records already, so no time is spent on describing what they do.
	replaying bool
	// inUse holds, during a replay, the concepts that an edit is yet to merge or deprecate.
	// Until then they count as in use, even if the sources have that edit already.
	inUse map[graph.Code]bool
	// So that a merge need not go through all that was edited. Nothing is ever taken out.
	everUnder   index[graph.Code]
	everRelated index[graph.Relation]
	absorbed    map[graph.Code]int // how many concepts were merged into each, directly or not
}

// An index lists some things under each code.
type index[T comparable] map[graph.Code]map[T]bool

func (x index[T]) add(code graph.Code, item T) {
	if x[code] == nil {
		x[code] = map[T]bool{}
	}
	x[code][item] = true
}

// Replay applies each set that is not reverted, in order. Lexicons names those that the version has.
func Replay(h *History, imported *graph.Ontology, lexicons []string) *State {
	s := &State{
		History: h, Unapplied: map[Ref]string{}, imported: imported, types: imported.Types(), replaying: true, lexicons: map[string]*lexiconState{},
		concepts: map[graph.Code]*graph.Concept{}, relations: map[graph.Relation][]graph.Relation{}, mergedTo: map[graph.Code]graph.Code{},
		inUse: map[graph.Code]bool{}, everUnder: index[graph.Code]{}, everRelated: index[graph.Relation]{}, absorbed: map[graph.Code]int{},
	}
	for _, name := range lexicons {
		s.lexicons[name] = newLexiconState(h.Lexicons[name])
	}
	for _, lang := range languages.All() {
		s.lexicons[LabelLexicon(lang)] = cmp.Or(s.lexicons[LabelLexicon(lang)], &lexiconState{labels: true})
	}
	reverted := h.Reverted()
	for _, set := range h.Sets {
		for i := range set.Records {
			if e := &set.Records[i].Edit; e.retires() && reverted[set.ID] == 0 {
				s.inUse[e.Concept] = true
			}
		}
	}
	for i := range h.Sets {
		if set := &h.Sets[i]; reverted[set.ID] == 0 {
			s.replay(set)
		}
		s.keep(h.Sets[i].Kept)
	}
	s.replaying = false
	return s
}

func (e *Edit) retires() bool { return e.Op == Merge || e.Op == Deprecate }

func (s *State) replay(set *Set) {
	detached := func(code graph.Code) bool { _, ok := set.Detached[code]; return ok }
	var r Record // one copy for all, since the handlers write to it
	for i := range set.Records {
		ref := Ref{set.ID, i}
		r = set.Records[i]
		if r.Edit.retires() {
			delete(s.inUse, r.Edit.Concept)
		}
		if len(set.Detached) > 0 && slices.ContainsFunc(r.Edit.Codes(), detached) {
			s.Unapplied[ref] = "an import has dropped a concept that it names, or given the code to another"
		} else if moved := set.RenumberingOf(&r.Edit); moved != nil && moved.Is == "" {
			s.Unapplied[ref] = "an import has dropped the sense, and given its id to another"
		} else if moved != nil {
			s.Unapplied[ref] = "an import has given the sense the id " + string(moved.Is)
		} else if err := s.apply(&r, ref); err != nil && err.Message != "" {
			s.Unapplied[ref] = err.Cause()
		}
	}
}

// absent gives the fault of removing what is not there. In a new edit that is
// most likely a slip. On a replay the edit's wish is granted, so there is no message.
func (s *State) absent(field, message string) *Error {
	if s.replaying {
		message = ""
	}
	return &Error{Field: field, Message: message}
}

// Apply makes one more edit, which must have been checked, and gives its record
// for the history. After a fault the state is as it was.
func (s *State) Apply(e Edit, ref Ref) (Record, *Error) {
	r := Record{Edit: s.Recorded(e)}
	err := s.apply(&r, ref)
	return r, err
}

var handlers = map[Op]func(*State, *Record) *Error{
	AddConcept: (*State).addConcept, Label: (*State).label, Unlabel: (*State).label, Define: (*State).define, Undefine: (*State).define,
	Move: (*State).move, Merge: (*State).merge, Deprecate: (*State).deprecate, Undeprecate: (*State).deprecate,
	Relate: (*State).relate, Unrelate: (*State).relate,
	AddSense: (*State).addSense, Gloss: (*State).gloss, File: (*State).file, Correct: (*State).correct,
}

func (s *State) apply(rec *Record, ref Ref) *Error {
	handle, known := handlers[rec.Edit.Op]
	if !known {
		return fault("op", "this release does not know it")
	}
	if name := rec.Edit.Lexicon; name != "" && s.lexicons[name] == nil {
		imported := slices.DeleteFunc(sortedKeys(s.lexicons), s.isLabels)
		return fault("lexicon", "it is not among the lexicons that were imported: %s", cmp.Or(join(imported), "none"))
	}
	if s.isLabels(rec.Edit.Lexicon) && rec.Edit.Op != Correct {
		return fault("lexicon", "its words are the concepts' labels, so it takes only corrections; add or remove a label instead")
	}
	if err := handle(s, rec); err != nil {
		return err
	}
	s.Standing = append(s.Standing, ref)
	return nil
}

// Ontology builds the edited ontology. If no edit concerns it, that is the imported one.
func (s *State) Ontology() (*graph.Ontology, error) {
	if len(s.concepts)+len(s.relations) == 0 {
		return s.imported, nil
	}
	concepts := slices.DeleteFunc(s.imported.Concepts(), func(c graph.Concept) bool { return s.concepts[c.Code] != nil })
	for _, c := range s.concepts {
		concepts = append(concepts, *c)
	}
	relations := slices.DeleteFunc(s.imported.Relations(), func(r graph.Relation) bool {
		if s.everRelated[r.Source] == nil || s.everRelated[r.Target] == nil { // which is far quicker to ask
			return false
		}
		_, edited := s.relations[r.Key()]
		return edited
	})
	var edited []graph.Relation
	for _, t := range s.EditedRelations() {
		edited = append(edited, s.relations[t]...)
	}
	relations = append(relations, edited...) // at once, since the list is long
	return graph.New(concepts, s.imported.ExtraTypes(), relations)
}

// SameOntology reports whether two states over one imported ontology have edited it alike.
func (s *State) SameOntology(other *State) bool {
	return reflect.DeepEqual(s.concepts, other.concepts) && maps.EqualFunc(s.relations, other.relations, slices.Equal)
}

// Len counts the edits that are not reverted, but for those that remove what is gone anyway.
func (s *State) Len() int { return len(s.Standing) + len(s.Unapplied) }

// SortedRefs gives the keys of a map such as [State.Unapplied], the oldest first.
func SortedRefs(reasons map[Ref]string) []Ref {
	return slices.SortedFunc(maps.Keys(reasons), func(a, b Ref) int { return cmp.Or(a.Set-b.Set, a.Index-b.Index) })
}
