package importer

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/internal/packs/coding"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
)

// recoverAdditions sees to a pack that replaces a lexicon of the same name which
// is not known to be that pack alone: one of catalogue format 1, or an edited
// export. What a user seems to have added to that becomes a layer.
func (b *build) recoverAdditions(pack *layer) error {
	old := pack.replaces
	if old == nil || old.Kind != kb.Tables {
		return nil
	}
	if err := old.open(); err != nil {
		return err
	}
	b.held.Filter(old.lexicon)
	r := recoverRows(old.lexicon, pack.lexicon)
	pack.replaces = nil
	if r.rows.Rows() > 0 {
		l := newLayer(pack.Name+"/recovered", kb.Additions)
		l.Over, l.rows, l.Rows, l.Detached = pack.Name, r.rows, r.rows.Rows(), kb.Detached{}
		for n := 2; b.namesake(l) >= 0; n++ {
			l.Name = fmt.Sprintf("%s/recovered-%d", pack.Name, n)
		}
		for _, code := range codesOf(l.codes(), old.Detached.Has).codes {
			l.Detached[code] = old.Detached[code]
		}
		b.layers = slices.Insert(b.layers, 0, l) // below any later additions
		b.src.Findings.Add(source.Recovered, pack.place(), "it was stored with no record of what was added to the pack; layer %s keeps %s that the pack lacks; if you added none, say --remove %[1]s", l.Name, source.Count(l.Rows, "row"))
	}
	if len(r.left) > 0 {
		b.src.Findings.Add(source.Recovered, pack.place(), "these differences from the stored lexicon are taken for the pack's own changes: %s; if any were yours, import them again, or find them with 'imichi export --at previous'", r.left)
	}
	return nil
}

// guardAdditions refuses tables that would take rows away from a lexicon with no
// record of its additions. Nothing tells an addition from a row that the user has
// since removed or changed, so the user must say.
func (b *build) guardAdditions(tables *layer) error {
	old := tables.replaces
	if old == nil || !old.Merged {
		return nil
	}
	if err := old.open(); err != nil {
		return err
	}
	b.held.Filter(old.lexicon)
	if rows := recoverRows(old.lexicon, tables.lexicon).rows.Rows(); rows > 0 {
		return fmt.Errorf("lexicon %s was stored with no record of what was added to it, and has %s that these tables lack or change; "+
			"to replace it all the same, say --remove %[1]s, and name any additions in the same import; 'imichi export' writes what it has now",
			tables.Name, source.Count(rows, "row"))
	}
	return nil
}

// A recovery parts what an old lexicon has beyond a pack into the user's rows and
// the changes that the pack has had since.
type recovery struct {
	rows *source.Lexicon
	left source.Tally // what is taken for the pack's changes
	// sameFiles says that the pack was built from the same files both times.
	// Otherwise a changed value may well be the publisher's.
	sameFiles bool
}

func recoverRows(old, pack *lexicon.Lexicon) *recovery {
	r := &recovery{rows: &source.Lexicon{Name: pack.Name}, left: source.Tally{}, sameFiles: true}
	for _, c := range old.Credits {
		if i := slices.IndexFunc(pack.Credits, func(own lexicon.Credit) bool { return own.Source == c.Source }); i >= 0 {
			r.sameFiles = r.sameFiles && pack.Credits[i].SHA256 == c.SHA256
		}
	}
	r.rows.Credits = appended(r, "credits", old.Credits, pack.Credits, func(c lexicon.Credit) string { return c.Source })
	r.rows.Raw = appended(r, "raw sentences", old.Raw, pack.Raw, func(s string) string { return s })
	r.changedSenses(old, pack)
	for _, s := range appended(r, "senses", old.Senses, pack.Senses, func(s lexicon.Sense) senseKey { return senseKey{s.Lemma, s.ID} }) {
		r.add(s, false)
	}
	r.tagged(old.Tagged, pack.Tagged)
	return r
}

// appended gives the items at the end of old that the pack lacks, since that is
// where an import puts new ones. It counts the others that the pack lacks.
func appended[T any, K comparable](r *recovery, what string, old, pack []T, key func(T) K) []T {
	has := make(map[K]bool, len(pack))
	for _, item := range pack {
		has[key(item)] = true
	}
	start := len(old)
	for start > 0 && !has[key(old[start-1])] {
		start--
	}
	for _, item := range old[:start] {
		if !has[key(item)] {
			r.left[what]++
		}
	}
	return old[start:]
}

// byRule holds what packs work out by rules, which a release may mend for a few rows.
var byRule = []string{"pos", "reading", "variants", "frequency", "tags"}

// byHand reports whether n changes to a field, among so many rows, are taken for a user's.
func (r *recovery) byHand(field string, n, among int) bool {
	most := 1 + among/100 // a release that changes what a pack copies touches more
	if slices.Contains(byRule, field) {
		most = min(most, 20) // mending a rule has changed as few as 24 rows of JMdict
	}
	return r.sameFiles && n <= most
}

// changedSenses recovers what differs in the senses that both lexicons have.
func (r *recovery) changedSenses(old, pack *lexicon.Lexicon) {
	own, codings := sensesByKey(pack), map[string]bool{}
	for _, s := range pack.Senses {
		codings[coding.Strongest(s.Coding)] = true
	}
	type change struct{ sure, doubtful lexicon.Sense }
	var changes []change
	counts := map[string]int{}
	for _, s := range old.Senses {
		base := own[senseKey{s.Lemma, s.ID}]
		if base == nil {
			continue
		}
		sure, d := lexicon.Sense{ID: s.ID, Lemma: s.Lemma}, source.Beyond(*base, s)
		// A pack says how it found each code, has no valency, and compiles its conditions from notes.
		switch d.Concepts, d.Coding = nil, ""; {
		case s.Coding == base.Coding && slices.Equal(s.Concepts, base.Concepts):
		case s.Coding == source.UserCoding:
			r.detail(s, source.Detail{Codes: append([]graph.Code{}, s.Concepts...)})
		case s.Coding == "":
			sure.Concepts = s.Concepts
		case !codings[coding.Strongest(s.Coding)]:
			d.Concepts, d.Coding = s.Concepts, s.Coding
		}
		sure.Conditions = slices.DeleteFunc(slices.Clone(d.Conditions), func(c grammar.Condition) bool {
			return slices.ContainsFunc(s.Notes, func(note string) bool { return strings.HasPrefix(c.Note, note) })
		})
		sure.Valency, d.Valency, d.Conditions = d.Valency, nil, nil
		if r.sameFiles || d.Gloss == "" { // or the id may have passed to another sense
			sure.Examples, d.Examples = d.Examples, nil
		}
		if fields := differing(&d, &lexicon.Sense{}); len(fields) > 0 || !isBare(sure) {
			changes = append(changes, change{sure, d})
			for _, name := range fields {
				counts[name]++
			}
		}
	}
	for _, c := range changes {
		into := reflect.ValueOf(&c.sure).Elem()
		for field, value := range reflect.ValueOf(c.doubtful).Fields() {
			switch name := strings.ToLower(field.Name); {
			case value.IsZero():
			case r.byHand(name, counts[name], len(old.Senses)):
				into.FieldByIndex(field.Index).Set(value)
			default:
				r.left["senses' "+name]++
			}
		}
		r.add(c.sure, true)
	}
}

// isBare reports whether a sense has nothing but its id and lemma.
func isBare(s lexicon.Sense) bool {
	return len(differing(&s, &lexicon.Sense{ID: s.ID, Lemma: s.Lemma})) == 0
}

// add makes rows of a sense. Its links and valency get rows of their own, which are checked.
func (r *recovery) add(s lexicon.Sense, amends bool) {
	for _, link := range s.Links {
		r.detail(s, source.Detail{Link: &link})
	}
	for _, restriction := range s.Valency {
		r.detail(s, source.Detail{Restriction: &restriction})
	}
	if s.Links, s.Valency = nil, nil; !amends || !isBare(s) {
		r.rows.Senses = append(r.rows.Senses, source.Sense{Sense: s, Amends: amends})
	}
}

func (r *recovery) detail(s lexicon.Sense, d source.Detail) {
	r.rows.Additions = append(r.rows.Additions, source.Addition{Sense: s.ID, Lemma: s.Lemma, Detail: d})
}

// tagged recovers the passages that were added, and those that were given other senses.
func (r *recovery) tagged(old, pack []lexicon.Passage) {
	type key struct{ text, doc string }
	keyOf := func(p lexicon.Passage) key { return key{p.Text, p.Doc} }
	own := make(map[key][]lexicon.Tag, len(pack))
	for _, p := range pack {
		own[keyOf(p)] = append(own[keyOf(p)], p.Tags...)
	}
	var passages []lexicon.Passage
	for _, p := range old {
		if tags, ok := own[keyOf(p)]; ok && slices.ContainsFunc(p.Tags, func(tag lexicon.Tag) bool {
			return !slices.ContainsFunc(tags, func(other lexicon.Tag) bool { return other.Span == tag.Span && slices.Equal(other.Senses, tag.Senses) })
		}) {
			passages = append(passages, p)
		}
	}
	if len(passages) > 0 && !r.byHand("tags", len(passages), len(old)) {
		r.left["sentences' tags"], passages = len(passages), nil
	}
	for _, p := range append(passages, appended(r, "tagged sentences", old, pack, keyOf)...) {
		r.rows.Tagged = append(r.rows.Tagged, source.Passage{Passage: p})
	}
}
