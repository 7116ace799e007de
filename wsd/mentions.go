package wsd

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/labels"
)

// A Mention is a stretch of a text that stands for a concept.
type Mention struct {
	text.Span // in bytes
	Concept   graph.ID
	// Weight, from 0 to 1, is how much the mention says of what the text is about.
	// It is low for a doubtful sense, a verb, a common word or a general concept.
	Weight float64
	// Scattered says that the words of a label stand apart, in another order or in derived forms, within the span.
	Scattered bool
}

// Mentions gives the concepts that a plain text mentions, in the order of their starts.
// Only scattered ones overlap others. A fault in the text is a [*RequestError].
func (m *Model) Mentions(ctx context.Context, s string) ([]Mention, error) {
	r := Request{Text: s, Offsets: text.Byte, MaxCandidates: new(0)}
	if m.labels != nil {
		if err := r.Check(); err != nil {
			return nil, err
		}
		return m.labelMentions(ctx, &r)
	}
	answer, err := m.Disambiguate(ctx, r)
	if err != nil {
		return nil, err
	}
	var mentions []Mention
	for _, w := range answer.Words {
		if w.Sense == nil || w.Sense.Concept == nil || !strings.ContainsFunc(w.Surface, unicode.IsLetter) {
			continue
		}
		id, _ := m.dict.Ontology.Lookup(w.Sense.Concept.Code) // it came from this ontology
		if pos, err := text.ParsePOS(w.POS); err == nil && !m.dict.Ontology.Deprecated(id) {
			weight := float64(w.Confidence) * posWeights[pos] * m.rarity(w.Lemma) * m.topicality()[id]
			mentions = append(mentions, Mention{Span: text.Span{Start: w.Start, End: w.End}, Concept: id, Weight: weight})
		}
	}
	return mentions, nil
}

// posWeights follow the habit of indexers, who name subjects by nouns.
var posWeights = map[text.POS]float64{text.Noun: 1, text.Verb: 0.3, text.Adj: 0.3, text.Adv: 0.05}

// rarity is a lemma's inverse frequency in the lexicon's text, as a share of the greatest.
func (m *Model) rarity(lemma string) float64 {
	rank, common := m.FrequencyRank(lemma)
	if weights := m.trained.Space.Weights; common {
		return float64(weights[rank] / weights[len(weights)-1])
	}
	return 1
}

// conceptUses are the uses of the senses that are filed under a concept.
type conceptUses struct{ all, nouns float64 }

// weighConcepts tells, for each concept that has senses, how fit it is to be a subject.
// That falls with its share of all uses: every text mentions time and persons. It also
// falls with the share of verbs, adjectives and adverbs in its branch: where those abound, as
// among changes and properties, the nouns are as vague.
func (m *Model) weighConcepts() map[graph.ID]float64 {
	const (
		unseenUses = 0.1  // of each sense, so that a lexicon with no tagged text has figures too
		usualShare = 1e-3 // a concept with this share of all uses counts about half
	)
	d, o := m.dict, m.dict.Ontology
	uses, branches := map[graph.ID]float64{}, map[graph.ID]conceptUses{}
	var total float64
	lineage := func(id graph.ID) []graph.ID {
		line := []graph.ID{id}
		for len(line) < dict.Levels && len(o.Parents(line[len(line)-1])) > 0 {
			line = append(line, o.Parents(line[len(line)-1])[0])
		}
		return line
	}
	for c := range dict.ConceptNo(d.Codes.Len()) {
		id := d.Node(c)
		if id == dict.None || len(d.Members.At(c)) == 0 {
			continue
		}
		var own conceptUses
		for _, s := range d.Members.At(c) {
			n := unseenUses + float64(m.trained.Counts.Tagged[s])
			if own.all += n; text.POSSet(d.Senses[s].POS).Has(text.Noun) {
				own.nouns += n
			}
		}
		uses[id], total = own.all, total+own.all
		for _, up := range lineage(id) {
			branches[up] = conceptUses{branches[up].all + own.all, branches[up].nouns + own.nouns}
		}
	}
	usual := max(usualShare*total, total/float64(len(uses)))
	for id, n := range uses {
		var nouns float64
		line := lineage(id)
		for _, up := range line {
			nouns += branches[up].nouns / branches[up].all / float64(len(line))
		}
		uses[id] = math.Sqrt(usual/(usual+n)) * max(nouns*nouns, 0.05)
	}
	return uses
}

// Filed is the share of the lexicon's concepts that the ontology still has, or 0 if it has none.
func (m *Model) Filed() float64 { return m.filed() }

func (m *Model) filedShare() float64 {
	var used, kept float64
	for c := range dict.ConceptNo(len(m.concepts)) {
		if len(m.dict.Members.At(c)) > 0 {
			if used++; m.concepts[c] != nil {
				kept++
			}
		}
	}
	return kept / max(used, 1)
}

func (m *Model) labelMentions(ctx context.Context, r *Request) (mentions []Mention, err error) {
	doc := new(document)
	if m.corrections == nil {
		doc.labelled = m.labels.Read(r.Text)
	} else if doc, err = m.read(r, text.Byte); err != nil {
		return nil, err
	} else {
		doc.findings()
	}
	all := slices.DeleteFunc(slices.Concat(doc.labelled.Mentions, doc.labelled.Scattered()), doc.overrules)
	for _, c := range doc.corrected { // a span that is no label may have been given a concept
		overlaps := func(found labels.Mention) bool { return !found.Scattered && found.Overlaps(c.Span) }
		if c.Kind == lexicon.Word && !slices.ContainsFunc(all, overlaps) {
			all = append(all, labels.Mention{Span: c.Span})
		}
	}
	for _, found := range all {
		choices, err := m.resolveLabel(ctx, doc, found, doc.labelCorrection(found.Span))
		if err != nil {
			return nil, err
		}
		mentions = append(mentions, Mention{found.Span, choices[0].Concept, found.Weight(choices[0]), found.Scattered})
	}
	slices.SortStableFunc(mentions, func(a, b Mention) int { return a.Start - b.Start })
	return mentions, ctx.Err()
}
