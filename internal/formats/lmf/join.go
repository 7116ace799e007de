package lmf

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
)

// iliNamespace begins the IRIs of the Interlingual Index. A concept keeps its ili as an exact mapping to one.
const iliNamespace = "http://globalwordnet.org/ili/"

// ili gives the synset's id in the Interlingual Index, if it has one. That is
// an i and a number; "in" only asks for one.
func (s *synset) ili() string {
	if ili := strings.TrimSpace(s.ILI); len(ili) > 1 && strings.TrimRight(ili, "0123456789") == "i" {
		return ili
	}
	return ""
}

func iliOf(d graph.Details) string {
	for _, m := range d.Mappings {
		if ili, ok := strings.CutPrefix(m.IRI, iliNamespace); ok && m.Kind == "exact" {
			return ili
		}
	}
	return ""
}

// A concept is what the synsets with one ili stand for.
type concept struct {
	source.Concept
	owner     *wordnet // gives its code and its parents; nil for a stored concept
	hypernyms []graph.Code
}

// definition gives the concept's definition in the language, or else in English, or else in any.
func (c *concept) definition(lang string) string {
	if len(c.Definitions) == 0 {
		return ""
	}
	first := slices.MinFunc(c.Definitions, func(a, b graph.Text) int { return cmp.Compare(a.Lang, b.Lang) })
	return cmp.Or(definitionIn(c.Details, lang), definitionIn(c.Details, "en"), first.Value)
}

// A joining gives synsets their concepts.
type joining struct {
	owners []*file // those whose synsets make the ontology, the first to claim a concept first
	made   []*concept
	byILI  map[string]*concept
	byCode map[graph.Code]*concept
}

// join lets the file with the most hypernyms name the concepts, so that the order of the files does not matter.
func join(files []*file, stored *graph.Ontology) *joining {
	j := &joining{byILI: map[string]*concept{}, byCode: map[graph.Code]*concept{}}
	hypernyms := map[*file]int{}
	for _, f := range files {
		for _, w := range f.wordnets {
			hypernyms[f] += f.hypernyms(w)
		}
	}
	files = slices.SortedStableFunc(slices.Values(files), func(a, b *file) int {
		return cmp.Or(hypernyms[b]-hypernyms[a], cmp.Compare(a.wordnets[0].attributes["id"], b.wordnets[0].attributes["id"]))
	})
	if stored != nil && hypernyms[files[0]] == 0 && joinStored(files, stored) {
		return j
	}
	for _, f := range files {
		if hypernyms[f] > 0 || !f.hasLexicon() {
			j.claim(f)
		}
	}
	for _, f := range files {
		if !slices.Contains(j.owners, f) && f.hasSynset(func(s *synset) bool { return j.byILI[s.ili()] != nil }) {
			j.claim(f)
		}
	}
	return j
}

// hypernyms counts the wordnet's links of the hierarchy that stay within the file.
func (f *file) hypernyms(w *wordnet) (n int) {
	for _, s := range w.synsets {
		for _, r := range s.Relations {
			if counterparts()[r.Type].kind == graph.IsA && f.synsets[r.Target] != nil {
				n++
			}
		}
	}
	return n
}

// byHypernyms gives the file's wordnets, the one with the most hypernyms first.
func (f *file) byHypernyms() []*wordnet {
	counts := map[*wordnet]int{}
	for _, w := range f.wordnets {
		counts[w] = f.hypernyms(w)
	}
	return slices.SortedStableFunc(slices.Values(f.wordnets), func(a, b *wordnet) int { return counts[b] - counts[a] })
}

// joinStored gives synsets the stored concepts that have their ili, and reports whether there are any.
func joinStored(files []*file, stored *graph.Ontology) (joined bool) {
	byILI := map[string]graph.ID{}
	for id := range graph.ID(stored.Len()) {
		if ili := iliOf(stored.Details(id)); ili != "" {
			byILI[ili] = id
		}
	}
	for _, f := range files {
		for _, s := range f.synsets {
			if id, ok := byILI[s.ili()]; ok {
				c := stored.Concept(id)
				s.concept, joined = &concept{Concept: source.Concept{Concept: c}, hypernyms: c.Parents}, true
			}
		}
	}
	return joined
}

// claim makes a concept of each of the file's synsets, unless another wordnet has made one with its ili or its id.
func (j *joining) claim(f *file) {
	j.owners = append(j.owners, f)
	for _, w := range f.byHypernyms() {
		for i := range w.synsets {
			s := &w.synsets[i]
			if s.concept = j.byILI[s.ili()]; s.concept == nil || s.concept.owner == w {
				s.concept = j.byCode[graph.Code(s.ID)]
			}
			if s.concept == nil {
				s.concept = j.newConcept(s, w)
			}
		}
	}
}

func (j *joining) newConcept(s *synset, w *wordnet) *concept {
	c := &concept{Concept: source.Concept{Place: s.Place, Top: true}, owner: w}
	c.Code, c.Labels = graph.Code(s.ID), map[string]string{}
	if ili := s.ili(); ili != "" && j.byILI[ili] == nil {
		j.byILI[ili], c.Mappings = c, []graph.Mapping{{Kind: "exact", IRI: iliNamespace + ili}}
	}
	j.byCode[c.Code], j.made = c, append(j.made, c)
	return c
}

// concepts gives the new concepts, each with the words and the definition of its first synset in each language.
func (j *joining) concepts() []source.Concept {
	for _, f := range j.owners {
		for _, w := range f.wordnets {
			w.describeConcepts(f)
		}
	}
	concepts := make([]source.Concept, len(j.made))
	for i, c := range j.made {
		if lang := string(c.owner.lang()); c.Labels[lang] == "" && definitionIn(c.Details, lang) != "" {
			c.Labels[lang] = definitionIn(c.Details, lang)
		}
		concepts[i] = c.Concept
	}
	return concepts
}

// labelSeparator stands between a synset's words in its label.
const labelSeparator = ", "

func (w *wordnet) describeConcepts(f *file) {
	lang, analysed := string(w.lang()), w.isAnalysed()
	members := map[*concept][]string{}
	for _, e := range w.entries {
		for _, s := range e.Senses {
			if set, lemma := f.synsets[s.Synset], e.Lemma.spelling(); set != nil && lemma != "" {
				members[set.concept] = append(members[set.concept], lemma)
			}
		}
	}
	for c, words := range members {
		if c.Labels[lang] != "" {
			continue
		}
		c.Labels[lang] = strings.Join(words, labelSeparator)
		for i := 0; i < len(words) && len(words) > 1 && !analysed; i++ { // no lexicon keeps them
			c.AltLabels = append(c.AltLabels, graph.Text{Lang: lang, Value: words[i]})
		}
	}
	for _, s := range w.synsets {
		if gloss := s.gloss(); gloss != "" && definitionIn(s.concept.Details, lang) == "" {
			s.concept.Definitions = append(s.concept.Definitions, graph.Text{Lang: lang, Value: gloss})
		}
	}
}
