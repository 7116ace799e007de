package browse

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	// markSample is how many concepts tell whether an ontology's codes are class marks.
	markSample = 200
	// manySiblings take more than a millisecond to sort.
	manySiblings = 1000
	// keptFamilies bounds the memory of the large ones that are kept sorted.
	keptFamilies = 32
)

// A family is a list of concepts, such as the children of one, as one language orders it.
type family struct {
	version wsd.Version
	name    string
	lang    string
}

// large spares whoever pages through a large family a sort for each page. A
// concept's page shows several families, those along its route from the top.
var large struct {
	sync.Mutex
	sorted map[family][]graph.ID
}

// Siblings gives a concept's children, or with no code the concepts at the top, but
// for retired ones. They go by label, unless the codes are class marks. Callers
// must not change the result.
func Siblings(knowledge *kb.KnowledgeBase, parent graph.Code, lang string) ([]graph.ID, error) {
	o := knowledge.Ontology
	ids := o.Roots()
	if parent != "" {
		id, err := lookup(o, parent)
		if err != nil {
			return nil, err
		}
		ids = o.Children(id)
	}
	return inOrder(knowledge, "under "+string(parent), inTree(o, ids), lang), nil
}

// inTree gives the concepts that are not retired.
func inTree(o *graph.Ontology, ids []graph.ID) []graph.ID {
	if slices.ContainsFunc(ids, o.Retired) {
		return slices.DeleteFunc(slices.Clone(ids), o.Retired)
	}
	return ids
}

// inOrder orders the family of that name.
func inOrder(knowledge *kb.KnowledgeBase, name string, ids []graph.ID, lang string) []graph.ID {
	o := knowledge.Ontology
	if len(ids) < 2 || hasClassMarks(o) {
		return ids
	}
	asked := family{knowledge.Version, name, lang}
	large.Lock()
	sorted := large.sorted[asked]
	large.Unlock()
	if sorted != nil {
		return sorted
	}
	if sorted = collated(ids, lang, func(id graph.ID) string { return o.Label(id, lang) }); len(ids) >= manySiblings {
		large.Lock()
		defer large.Unlock()
		if len(large.sorted)%keptFamilies == 0 {
			large.sorted = map[family][]graph.ID{}
		}
		large.sorted[asked] = sorted
	}
	return sorted
}

// hasClassMarks reports whether most codes continue their parent's, as 312 does 31,
// or 510 does 500. The order of such codes is one that somebody chose.
func hasClassMarks(o *graph.Ontology) bool {
	lead := 0
	for i := 0; i < o.Len(); i += max(o.Len()/markSample, 1) {
		id := graph.ID(i)
		continues := func(parent graph.ID) bool {
			return strings.HasPrefix(string(o.Code(id)), strings.TrimRight(string(o.Code(parent)), "0"))
		}
		if parents := o.Parents(id); slices.ContainsFunc(parents, continues) {
			lead++
		} else if len(parents) > 0 {
			lead--
		}
	}
	return lead > 0
}

// collated sorts a copy as a dictionary of the language would, with numbers by their value.
func collated[T any](items []T, lang string, label func(T) string) []T {
	type keyed struct {
		key   []byte
		place int
	}
	var buffer collate.Buffer
	collator, list := collate.New(language.Make(lang), collate.Numeric), make([]keyed, len(items))
	for i, item := range items {
		list[i] = keyed{collator.KeyFromString(&buffer, label(item)), i}
	}
	slices.SortFunc(list, func(a, b keyed) int { return cmp.Or(bytes.Compare(a.key, b.key), a.place-b.place) })
	return lists.Map(list, func(k keyed) T { return items[k.place] })
}
