package learn

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/conllu"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

//go:embed data/deprels.tsv
var deprelsTSV string

// A deprel says which case a Universal Dependencies relation stands for.
type deprel struct {
	name   string // the case; "-" for none
	marked bool   // a marker overrules it
}

var deprels = sync.OnceValue(func() map[string]deprel {
	table := map[string]deprel{}
	for _, row := range tsv.Rows(deprelsTSV, 3) {
		table[row[0]] = deprel{row[1], row[2] == "yes"}
	}
	return table
})

var universalPOS = map[string]text.POS{"NOUN": text.Noun, "PROPN": text.Noun, "VERB": text.Verb, "ADJ": text.Adj, "ADV": text.Adv}

// Parsed makes a passage of a dependency tree. In a word's MISC column, Sense=
// gives its sense id, and Concept= its code.
func Parsed(tree conllu.Sentence) Passage {
	joined, _ := layOut(&tree)
	return Passage{Passage: lexicon.Passage{Text: joined}, Tree: &tree}
}

// layOut joins the tree's words into a text, and gives the span of each.
func layOut(tree *conllu.Sentence) (string, []text.Span) {
	var joined strings.Builder
	spans := make([]text.Span, len(tree.Words))
	for i, w := range tree.Words {
		if i > 0 && misc(tree.Words[i-1], "SpaceAfter") != "No" {
			joined.WriteByte(' ')
		}
		spans[i] = text.Span{Start: joined.Len(), End: joined.Len() + len(w.Form)}
		joined.WriteString(w.Form)
	}
	return joined.String(), spans
}

func misc(w conllu.Word, key string) string {
	for item := range strings.SplitSeq(w.Misc, "|") {
		if k, value, _ := strings.Cut(item, "="); k == key {
			return value
		}
	}
	return ""
}

// A node is a word of a tree.
type node struct {
	Word
	index  int    // of the analyser's word, or -1
	marker string // its particle or preposition
}

// treeTriples takes the arcs from the tree. The analysis serves to find
// dictionary words in it, since each treebank cuts and lemmatises in its own way.
func (r *Reader) treeTriples(s sheet, tree *conllu.Sentence) (triples []Triple, err error) {
	_, spans := layOut(tree)
	nodes := make([]node, len(tree.Words))
	for i, w := range tree.Words {
		if nodes[i], err = r.node(s, w, spans[i]); err != nil {
			return nil, err
		}
	}
	for i, w := range tree.Words {
		if w.Deprel == "case" && w.Head > 0 {
			nodes[w.Head-1].mark(tree, spans, s.Text, i)
		}
	}
	for i, w := range tree.Words {
		if w.Head == 0 {
			continue
		}
		g, d := nodes[w.Head-1], nodes[i]
		if c := r.treeCase(s, w.Deprel, g, d); c != "" && g.POS != text.NoPOS && d.POS != text.NoPOS && (g.index != d.index || g.index < 0) {
			triples = append(triples, Triple{r.analyser.Lang(), g.Word, d.Word, c})
		}
	}
	return triples, nil
}

// node reads one word of the tree: by its tag, by its own lemma, or as the
// analyser read the last word in its span.
func (r *Reader) node(s sheet, w conllu.Word, span text.Span) (node, error) {
	n := node{index: -1}
	if first, end := s.overlapping(span); first < end {
		n.index, n.Word = end-1, s.words[end-1]
		// Korean treebanks leave a particle on its noun.
		if next := s.Words[end-1].Last + 1; n.POS == text.Noun && next < len(s.Tokens) && s.Tokens[next].End <= span.End {
			n.marker = s.Tokens[next].Form
		}
	}
	lemma := text.Lemma{Spelling: text.Fold(w.Lemma), POS: universalPOS[w.UPOS]}
	if own := r.word([]text.Lemma{lemma}, w.UPOS == "PROPN"); len(own.Shares) > 0 && r.Model == nil && !n.Tagged && (n.index < 0 || len(n.Shares) == 0 || s.Words[n.index].Span == span) {
		n.Word = own
	}
	var shares []Share
	if id := misc(w, "Sense"); id != "" {
		var ok bool
		if shares, ok = r.senses[lexicon.SenseID(id)]; !ok {
			return n, fmt.Errorf("%s has Sense=%s, which the lexicon lacks; name the lexicon that the tags come from", w.Form, id)
		}
	}
	if code := misc(w, "Concept"); code != "" {
		if shares = r.coded([]graph.Code{graph.Code(code)}); len(shares) == 0 {
			return n, fmt.Errorf("%s has Concept=%s, which the ontology lacks", w.Form, code)
		}
	}
	if len(shares) > 0 {
		n.tag(shares)
	}
	if n.Tagged && n.POS == text.NoPOS {
		n.Lemma = text.Lemma{Spelling: lemma.Spelling, POS: max(lemma.POS, text.Noun)}
	}
	return n, nil
}

// mark takes word i of the tree, with the words that are fixed to it, as the
// node's marker. Of several, as in には, the first names the case.
func (n *node) mark(tree *conllu.Sentence, spans []text.Span, joined string, i int) {
	last := i
	for last+1 < len(spans) && tree.Words[last+1].Deprel == "fixed" {
		last++
	}
	if n.marker == "" {
		n.marker = joined[spans[i].Start:spans[last].End]
	}
}

// treeCase gives the case of an arc, or nothing if it is not one to count.
func (r *Reader) treeCase(s sheet, relation string, g, d node) text.Case {
	rel, ok := deprels()[relation]
	if !ok {
		plain, _, _ := strings.Cut(relation, ":")
		if rel, ok = deprels()[plain]; !ok {
			return ""
		}
	}
	// Only the English treebanks mark the passive, so the analyser has its say.
	if i := slices.IndexFunc(s.Arcs, func(a text.Arc) bool {
		return a.Case != a.Written && s.wordOf(a.Governor) == g.index && s.wordOf(a.Dependent) == d.index
	}); i >= 0 {
		return s.Arcs[i].Case
	}
	if rel.marked && d.marker != "" {
		return r.analyser.Case(d.marker)
	}
	if rel.name == "-" {
		return ""
	}
	return r.analyser.Case(rel.name)
}
