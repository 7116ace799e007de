package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit/drawn"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
)

// lexiconDrawing numbers the ways in which releases have drawn a lexicon. One that
// was drawn in another way is drawn again. The first version stored no number.
const lexiconDrawing int64 = 2

// drawLexicon writes a volume's words, senses and links between senses, and apart from them their
// links to the concepts of o, so that a new ontology costs only new links.
func (w *databaseWriter) drawLexicon(ctx context.Context, v *kb.Volume, o *graph.Ontology, afresh bool) error {
	unpack := sync.OnceValues(v.Lexicon)
	ensure := func(it item, properties params, fill func(*lexicon.Lexicon) error) error {
		return w.drawItem(ctx, it, afresh, properties, func() error {
			lex, err := unpack()
			if err != nil {
				return err
			}
			return fill(lex)
		})
	}

	key, ontologyKey := keyOf(v.SourceDigest), keyOf(o.Digest())
	properties := params{"name": v.Name, "lang": v.Lang, "title": v.Title, "drawing": lexiconDrawing}
	err := ensure(item{lexiconItem, key}, properties, func(lex *lexicon.Lexicon) error {
		w.progress("storing the senses of " + v.Name)
		if err := w.putSenses(ctx, key, lex.Senses); err != nil {
			return err
		}
		w.progress("storing the words of " + v.Name)
		if err := w.putWords(ctx, key, lex.Senses); err != nil {
			return err
		}
		w.progress("storing the links of " + v.Name)
		return w.putLinks(ctx, key, lex.Senses)
	})
	if err != nil {
		return err
	}
	return ensure(codingOf(key, ontologyKey), params{}, func(lex *lexicon.Lexicon) error {
		w.progress("linking the senses of " + v.Name + " to concepts")
		var edges []edge
		for _, s := range lex.Senses {
			for _, code := range s.Concepts {
				if _, ok := o.Lookup(code); ok {
					edges = append(edges, edge{source: string(s.ID), target: string(code), kind: "MEANS"})
				}
			}
		}
		return w.putEdges(ctx, sensesOf(key), conceptsOf(ontologyKey), inOrder(edges))
	})
}

// putSenses makes one node for each id. Where ids name synsets, several words
// share that node, and it has the properties of the first.
func (w *databaseWriter) putSenses(ctx context.Context, key string, all []lexicon.Sense) error {
	senses := make([]*lexicon.Sense, len(all))
	for i := range all {
		senses[i] = &all[i]
	}
	slices.SortStableFunc(senses, func(a, b *lexicon.Sense) int { return cmp.Compare(a.ID, b.ID) })
	senses = slices.CompactFunc(senses, func(a, b *lexicon.Sense) bool { return a.ID == b.ID })
	return w.putNodes(ctx, sensesOf(key), len(senses), func(i int) params { return senseProperties(senses[i]) })
}

func senseProperties(s *lexicon.Sense) params {
	row := params{"id": s.ID, "gloss": s.Gloss, "pos": drawn.POSOf(s.POS)}
	for name, value := range map[string]string{"entry": s.Entry, "synset": s.Synset, "coding": s.Coding} {
		if value != "" { // or all the senses that have no synset would seem to share one
			row[name] = value
		}
	}
	return row
}

// putWords makes one node for each spelling, and joins it to its senses in dictionary order.
func (w *databaseWriter) putWords(ctx context.Context, key string, senses []lexicon.Sense) error {
	var edges []edge
	for _, s := range senses {
		for _, spelling := range s.Spellings() {
			edges = append(edges, edge{source: spelling, target: string(s.ID), kind: "HAS_SENSE"})
		}
	}
	edges = inOrder(edges)
	var words []string
	for _, e := range edges {
		words = append(words, e.source)
	}
	words = slices.Compact(words)
	if err := w.putNodes(ctx, wordsOf(key), len(words), func(i int) params { return params{"lemma": words[i]} }); err != nil {
		return err
	}
	return w.putEdges(ctx, wordsOf(key), sensesOf(key), edges)
}

// putLinks joins senses to their hypernyms, synonyms and related senses. A link
// to a sense that the lexicon lacks is left out.
func (w *databaseWriter) putLinks(ctx context.Context, key string, senses []lexicon.Sense) error {
	known := make(map[lexicon.SenseID]bool, len(senses))
	for i := range senses {
		known[senses[i].ID] = true
	}
	kinds := map[lexicon.LinkKind]string{lexicon.Hypernym: "HYPERNYM", lexicon.Synonym: "SYNONYM", lexicon.Related: "RELATED"}
	var edges []edge
	for i := range senses {
		for _, link := range senses[i].Links {
			if kind := kinds[link.Kind]; kind != "" && known[link.Target] {
				edges = append(edges, edge{source: string(senses[i].ID), target: string(link.Target), kind: kind})
			}
		}
	}
	return w.putEdges(ctx, sensesOf(key), sensesOf(key), distinct(edges))
}

// distinct drops the edges that repeat, and sorts the rest by source. Those of one source keep their order.
func distinct(edges []edge) []edge {
	seen := make(map[[3]string]bool, len(edges))
	edges = slices.DeleteFunc(edges, func(e edge) bool {
		key := [3]string{e.source, e.kind, e.target}
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
	slices.SortStableFunc(edges, func(a, b edge) int { return strings.Compare(a.source, b.source) })
	return edges
}

// inOrder is [distinct], and numbers the edges of each source.
func inOrder(edges []edge) []edge {
	edges = distinct(edges)
	for i := range edges {
		if edges[i].order = 1; i > 0 && edges[i-1].source == edges[i].source {
			edges[i].order += edges[i-1].order
		}
	}
	return edges
}
