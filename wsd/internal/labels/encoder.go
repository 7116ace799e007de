package labels

import (
	"context"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
)

const (
	// sure is the probability from which the paths' choice stands.
	sure = 0.9
	// perCosine is what a cosine of 1 adds to a concept's log odds. It was fitted to
	// dictionaries' glosses on the development sets.
	perCosine = 6.5
)

// UseEncoder has a new index consult an encoder where the paths leave a doubt.
func (x *Index) UseEncoder(e *bert.Encoder) { x.encoder = e }

// consultEncoder weighs choices again, by how like the mention's sentence each one's description is.
// Their probabilities are still odds, whose total it takes and gives.
func (t *Text) consultEncoder(ctx context.Context, m Mention, choices []Choice, total float32) (float32, error) {
	if t.index.encoder == nil || t.Quick || slices.ContainsFunc(choices, func(c Choice) bool { return c.Probability >= sure*total }) {
		return total, nil
	}
	if t.sentences == nil {
		t.sentences, t.encoded = t.Sentences(), map[string]bert.Vector{}
	}
	around := t.sentences[max(sort.Search(len(t.sentences), func(i int) bool { return t.sentences[i].Start > m.Start })-1, 0)]
	if around.Start >= m.Start && around.End <= m.End {
		return total, nil // the label stands alone
	}
	read := choices[:min(len(choices), maxSearched)]
	texts := append(lists.Map(read, func(c Choice) string { return t.index.describe(c.Concept) }), t.Text[around.Start:around.End])
	if err := t.encode(ctx, texts); err != nil {
		return 0, err
	}
	cosines := lists.Map(texts[:len(read)], func(s string) float32 { return t.encoded[s].Dot(t.encoded[texts[len(read)]]) })
	for i := range read {
		c := &read[i]
		c.Fit, c.Description = perCosine*(cosines[i]-slices.Min(cosines)), texts[i]
		more := c.Probability * float32(math.Expm1(float64(c.Fit)))
		c.Probability, total = c.Probability+more, total+more
	}
	return total, nil
}

// encode sees that each of some strings is encoded, once for the whole text.
func (t *Text) encode(ctx context.Context, texts []string) error {
	var queries []bert.Query
	for _, s := range texts {
		if _, ok := t.encoded[s]; !ok {
			queries = append(queries, bert.Query{Text: s})
		}
	}
	encodings, err := t.index.encoder.Encode(ctx, queries)
	if err != nil {
		return err
	}
	for i, e := range encodings {
		t.encoded[queries[i].Text] = e.Whole.Unit()
	}
	return nil
}

// describe gives a concept's label, its first parent's, and its definition in the index's language.
func (x *Index) describe(id graph.ID) string {
	o, lang := x.ontology, string(x.analyser.Lang())
	description := o.Label(id, lang)
	if parents := o.Parents(id); len(parents) > 0 {
		description += " (" + o.Label(parents[0], lang) + ")"
	}
	definitions := o.Details(id).Definitions
	if i := slices.IndexFunc(definitions, func(d graph.Text) bool { return x.speaks(d.Lang) }); i >= 0 {
		const mostBytes = 600 // about one window's worth
		description += ": " + strings.ToValidUTF8(definitions[i].Value[:min(len(definitions[i].Value), mostBytes)], "")
	}
	return description
}
