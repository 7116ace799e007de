package drawn

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A sense that a user made may have the lexicon's name for its key, or leave both to its word.
const sensesQuery = `
	MATCH (n:Sense) WHERE CASE WHEN n.lexicon IS NULL THEN EXISTS { (w:Word)-[:HAS_SENSE]->(n) WHERE w.lexicon IN [$key, $name] } ELSE n.lexicon IN [$key, $name] END
	RETURN n.lexicon = $key, n.id, n.gloss, n.pos, n.reading, [(w:Word)-[:HAS_SENSE]->(n) | w.lemma],
	       [(n)-[m:MEANS]->(c:Concept) WHERE coalesce(c.ontology, $ontology) = $ontology | [c.code, m.order]]`

// A sense is a node, with its words and concepts.
type sense struct {
	keyed               bool
	id                  lexicon.SenseID
	gloss, pos, reading string
	words               []string     // sorted
	concepts            []graph.Code // in their order; those that have none come last
}

func senseOf(row []any) sense {
	s := sense{keyed: As[bool](row[0]), id: lexicon.SenseID(textOf(row[1])), gloss: textOf(row[2]), pos: textOf(row[3]), reading: textOf(row[4])}
	for _, lemma := range As[[]any](row[5]) {
		s.words = append(s.words, textOf(lemma))
	}
	s.words = slices.Compact(slices.Sorted(slices.Values(s.words)))
	means := As[[]any](row[6])
	code := func(m any) graph.Code { return graph.Code(textOf(As[[]any](m)[0])) }
	order := func(m any) float64 {
		if order := As[[]any](m)[1]; order != nil {
			return numberOf(order)
		}
		return math.Inf(1)
	}
	slices.SortFunc(means, func(a, b any) int { return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(code(a), code(b))) })
	s.concepts = []graph.Code{}
	for _, m := range means {
		s.concepts = lists.AppendNew(s.concepts, code(m))
	}
	return s
}

// CompareLexicon adds the senses that are new, and the changes to glosses and to what
// senses mean. Key is the one that the lexicon's nodes have.
func (c *Changes) CompareLexicon(g Graph, key string, lex *lexicon.Lexicon, o *graph.Ontology) error {
	rows, err := g.Query(sensesQuery, map[string]any{"key": key, "name": lex.Name, "ontology": g.Ontology})
	if err != nil {
		return err
	}
	nodes := make([]sense, len(rows))
	for i, row := range rows {
		nodes[i] = senseOf(row)
	}
	slices.SortFunc(nodes, func(a, b sense) int {
		return cmp.Or(cmp.Compare(a.id, b.id), slices.Compare(a.words, b.words), cmp.Compare(a.gloss, b.gloss))
	})
	known, missing := map[lexicon.SenseID][]*lexicon.Sense{}, map[lexicon.SenseID]bool{}
	for i := range lex.Senses {
		s := &lex.Senses[i]
		known[s.ID], missing[s.ID] = append(known[s.ID], s), true
	}
	for _, node := range nodes {
		if senses := known[node.id]; senses == nil {
			c.addSense(node, lex.Name, known)
		} else if node.keyed {
			c.compareSense(node, lex.Name, senses, o)
			delete(missing, node.id)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(missing)) {
		c.skip("sense %s of %s: it was deleted, and no edit removes a sense", id, lex.Name)
	}
	return nil
}

func (c *Changes) addSense(node sense, name string, known map[lexicon.SenseID][]*lexicon.Sense) {
	if len(node.words) != 1 {
		c.skip("the new sense %q of %s: it must have one word, and has %d", cmp.Or(string(node.id), node.gloss), name, len(node.words))
		return
	}
	e := edit.Edit{Op: edit.AddSense, Lexicon: name, Sense: node.id, Lemma: node.words[0], POS: node.pos, Gloss: node.gloss, Reading: node.reading}
	if len(node.concepts) > 0 {
		e.Concepts = node.concepts
	}
	// A node with no id stays beside the one that was drawn for it.
	if checked, fault := e.Checked(); fault != nil {
		c.skip("the new sense of %s in %s: %s", e.Lemma, name, fault.Cause())
	} else if known[checked.Sense] == nil {
		c.add(e)
	}
}

// compareSense compares a node with the senses that share it. It was drawn with the
// properties of one of them, and with the concepts of one or of all.
func (c *Changes) compareSense(node sense, name string, senses []*lexicon.Sense, o *graph.Ontology) {
	var sameGloss, samePOS, sameConcepts bool
	var words []string
	var all []graph.Code
	for _, s := range senses {
		own := lists.AppendNew(nil, slices.DeleteFunc(slices.Clone(s.Concepts), func(code graph.Code) bool { _, ok := o.Lookup(code); return !ok })...)
		sameGloss, samePOS = sameGloss || s.Gloss == node.gloss, samePOS || POSOf(s.POS) == node.pos
		sameConcepts = sameConcepts || slices.Equal(own, node.concepts)
		words, all = append(append(words, s.Lemma), s.Variants...), lists.AppendNew(all, own...)
	}
	if !sameGloss {
		c.add(edit.Edit{Op: edit.Gloss, Lexicon: name, Sense: node.id, Gloss: node.gloss})
	}
	if !sameConcepts && !slices.Equal(all, node.concepts) {
		c.add(edit.Edit{Op: edit.File, Lexicon: name, Sense: node.id, Concepts: node.concepts})
	}
	if !samePOS {
		c.skip("sense %s of %s: no edit changes its part of speech", node.id, name)
	}
	if !slices.Equal(slices.Compact(slices.Sorted(slices.Values(words))), node.words) {
		c.skip("sense %s of %s: no edit changes its words; add a sense to each new one", node.id, name)
	}
}

// POSOf gives the property that holds a sense's parts of speech.
func POSOf(set text.POSSet) string {
	var names []string
	for _, pos := range set.List() {
		names = append(names, pos.String())
	}
	return strings.Join(names, " ")
}
