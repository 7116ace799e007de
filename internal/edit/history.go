package edit

import (
	"io"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packed"
	"github.com/imichi-dev/imichi/lexicon"
)

// A History is the layer of edits: every set that was published, with what
// replaying them must know of the imported lexicons. Versions share its lists,
// so it is copied and never changed.
type History struct {
	Sets     []Set           `json:"sets"` // the oldest first; a set's ID is its place, from 1
	Lexicons map[string]Base `json:"lexicons,omitempty"`
}

// A Set is some edits that were published together, or the undoing of another set.
type Set struct {
	ID      int       `json:"id"`
	Author  string    `json:"author"`
	Message string    `json:"message"`
	Time    time.Time `json:"time"`
	Reverts int       `json:"reverts,omitempty"` // the ID of an earlier set; it then has no edits
	Records []Record  `json:"records,omitempty"`
	// Detached holds the codes that its edits name, and that an import has since
	// dropped or given to other concepts, each with the hashes of its old labels.
	Detached map[graph.Code][]uint32 `json:"detached,omitempty"`
	// Renumbered holds the senses that its edits name, and that an import has since given other ids.
	Renumbered []Renumbering `json:"renumbered,omitempty"`
	// Kept is what the sources have as it was after this set.
	Kept Kept `json:"kept,omitzero"`
}

// A Renumbering says that a sense no longer has its id, which another sense of the word may have now.
type Renumbering struct {
	Lexicon string          `json:"lexicon"`
	Was     lexicon.SenseID `json:"was"`
	Is      lexicon.SenseID `json:"is"`    // empty if the sense was dropped
	Gloss   string          `json:"gloss"` // as imported, by which the sense is known
}

// RenumberingOf gives the one for the sense that an edit of the set names, or nil.
func (s *Set) RenumberingOf(e *Edit) *Renumbering {
	if i := slices.IndexFunc(s.Renumbered, func(r Renumbering) bool { return r.Lexicon == e.Lexicon && r.Was == e.Sense }); i >= 0 {
		return &s.Renumbered[i]
	}
	return nil
}

// A Record is an edit with what it did when it was published.
type Record struct {
	Edit   Edit     `json:"edit"`
	Before string   `json:"before,omitempty" doc:"The value that it replaced, for people. Absent if there was none."`
	After  string   `json:"after,omitempty" doc:"Likewise."`
	Words  []string `json:"words,omitempty" doc:"The lemmas that it concerns."`
}

// A Base is what a history knows of one imported lexicon, so that replaying it
// opens no model. Each import brings it up to date.
type Base struct {
	// Senses are those whose ids any edit names, as imported, with only an id, a lemma, a gloss and concepts.
	Senses  []lexicon.Sense `json:"senses,omitempty"`
	Trained Training        `json:"trained,omitzero"`
}

// BaseSenses gives the senses of a lexicon that have some ids, as a [Base] holds them.
func BaseSenses(lex *lexicon.Lexicon, ids map[lexicon.SenseID]bool, o *graph.Ontology) (senses []lexicon.Sense) {
	lacking := func(code graph.Code) bool { _, ok := o.Lookup(code); return !ok }
	for i := range lex.Senses {
		if s := &lex.Senses[i]; ids[s.ID] {
			senses = append(senses, lexicon.Sense{ID: s.ID, Lemma: s.Lemma, Gloss: s.Gloss, Concepts: s.Without(lacking).Concepts})
		}
	}
	return senses
}

// A Training says which edits a lexicon's model was trained on. If one of them
// is reverted, the model has to be amended to what was imported.
type Training struct {
	Digest  string            `json:"digest"` // of the amendments
	Model   string            `json:"model"`  // the digest of the model
	Changed []lexicon.SenseID `json:"changed,omitempty"`
	Added   []lexicon.Sense   `json:"added,omitempty"` // with only an id and a lemma
}

var format = packed.Format{Magic: "imie", Number: 1}

// Pack gives the history in the form that a store keeps.
func (h *History) Pack() ([]byte, error) { return format.Pack(h) }

// Unpack reads what [History.Pack] wrote.
func Unpack(data []byte) (*History, error) {
	h := new(History)
	// Each command reads the whole history, and this decoder is three times as quick as the format's own.
	return h, format.Read(data, func(content io.Reader) error {
		return json.UnmarshalRead(content, h, json.RejectUnknownMembers(true))
	})
}

// Clone gives a copy whose sets and lexicons may be added to or replaced.
func (h *History) Clone() *History {
	clone := &History{Sets: slices.Clone(h.Sets), Lexicons: map[string]Base{}}
	maps.Copy(clone.Lexicons, h.Lexicons)
	return clone
}

// Latest gives the ID of the last set, or 0 if there is none.
func (h *History) Latest() int { return len(h.Sets) }

// Set gives the set that has an ID, or nil.
func (h *History) Set(id int) *Set {
	if id < 1 || id > len(h.Sets) {
		return nil
	}
	return &h.Sets[id-1]
}

// Edits gives those of the sets that come after the one with the ID since, reverted or not.
func (h *History) Edits(since int) (edits []Edit) {
	for i := since; i < len(h.Sets); i++ {
		edits = append(edits, h.Sets[i].Edits()...)
	}
	return edits
}

// Edits gives the set's own edits.
func (s *Set) Edits() []Edit {
	return lists.Map(s.Records, func(r Record) Edit { return r.Edit })
}

// Same reports whether two histories' sets are one, whatever imports have noted in them since.
func (s *Set) Same(other *Set) bool {
	return s.Time.Equal(other.Time) && s.Reverts == other.Reverts && reflect.DeepEqual(s.Records, other.Records)
}

// Reverted gives, for each set that is undone, the set that undoes it.
// Reverting a revert brings the first set back.
func (h *History) Reverted() map[int]int {
	by := map[int]int{}
	for id := h.Latest(); id > 0; id-- {
		if undone := h.Set(id).Reverts; undone > 0 && by[id] == 0 {
			by[undone] = id
		}
	}
	return by
}

// Subject gives the set whose edits s makes, undoes or brings back, and whether it undoes them.
func (h *History) Subject(s *Set) (subject *Set, undoes bool) {
	for s.Reverts > 0 {
		s, undoes = h.Set(s.Reverts), !undoes
	}
	return s, undoes
}
