package browse

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A Kind is what a [Hit] is.
type Kind string

// The kinds.
const (
	ConceptKind Kind = "concept"
	WordKind    Kind = "word"
)

// A SearchQuery asks for concepts and words. Only Text is required.
type SearchQuery struct {
	Text    string // plain text: no character is an operator
	Kind    Kind   // by default both
	Lexicon string // where words come from; by default all
	Lang    string
	Window
}

// A Hit is a concept or a word that [Search] found.
type Hit struct {
	Kind       Kind              `json:"kind" enum:"concept,word"`
	Exact      bool              `json:"exact" doc:"Whether a whole code, label or spelling matched, or the text is an inflected form of the word."`
	Label      string            `json:"label" doc:"A concept's label, or a word's spelling."`
	Code       graph.Code        `json:"code,omitempty" doc:"Of a concept."`
	Labels     map[string]string `json:"labels,omitempty" doc:"Of a concept, by language."`
	FoundBy    *graph.Text       `json:"found_by,omitempty" doc:"Of a concept: the alternative label or the reading that matched."`
	Deprecated bool              `json:"deprecated,omitzero" doc:"Of a concept."`
	Lexicon    string            `json:"lexicon,omitempty" doc:"Of a word."`
	Lang       text.Lang         `json:"lang,omitempty" doc:"Of a word."`
	Sense      lexicon.SenseID   `json:"sense,omitempty" doc:"Of a word that was found by translation: the sense that has it."`
	Gloss      string            `json:"gloss,omitempty" doc:"Of that sense, or else of a word's first. Of a concept: its definition."`
}

// Search finds concepts as [graph.Ontology.Search] does, and the words that the
// text is a form of, that translate as it or that begin with it.
// Exact matches come first, and concepts before words.
func Search(knowledge *kb.KnowledgeBase, q SearchQuery) (*Page[Hit], error) {
	if !slices.Contains([]Kind{"", ConceptKind, WordKind}, q.Kind) {
		return nil, invalid("kind", "it must be %s or %s", ConceptKind, WordKind)
	}
	page, err := newPage[Hit](knowledge, q.Window)
	if err != nil {
		return nil, err
	}
	lexicons, err := models(knowledge, Scope{Lexicon: q.Lexicon})
	if err != nil {
		return nil, err
	}
	o, prefix := knowledge.Ontology, spelling(q.Text)
	if q.Kind == ConceptKind || prefix == "" {
		lexicons = nil
	}
	var matches []graph.Match
	if q.Kind != WordKind {
		matches = searchConcepts(o, q.Text)
	}
	concept := func(m graph.Match) Hit { return conceptHit(o, m, q) }
	exact := exactMatches(matches)

	extend(page, exact, concept)
	for _, m := range lexicons {
		// A form that begins with the text, as 食べる does with 食べ, is listed once: among the completions.
		whole := slices.DeleteFunc(slices.Collect(meanings(m, q.Text)), func(s string) bool { return s != prefix && strings.HasPrefix(s, prefix) })
		extend(page, whole, func(s string) Hit { return wordHit(m, s, true) })
	}
	extend(page, matches[len(exact):], concept)
	addTranslated(page, lexicons, prefix)
	for _, m := range lexicons {
		n, total := completions(m, prefix)
		addWords(page, m, prefix, n, total-n)
	}
	return page, nil
}

func conceptHit(o *graph.Ontology, m graph.Match, q SearchQuery) Hit {
	c := o.Concept(m.ID)
	label, lang := o.LabelAndLang(m.ID, q.Lang)
	hit := Hit{Kind: ConceptKind, Exact: m.Exact, Label: label, Code: c.Code, Labels: c.Labels, Deprecated: c.Deprecated}
	if by, ok := o.FoundBy(m.ID, q.Text); ok {
		hit.FoundBy = &by
	}
	if i := slices.IndexFunc(c.Definitions, func(d graph.Text) bool { return d.Lang == lang }); len(c.Definitions) > 0 {
		hit.Gloss = c.Definitions[max(i, 0)].Value
	}
	return hit
}

// searchConcepts also finds a concept as the pages write it: its code, or the end of its URI, and then its label.
func searchConcepts(o *graph.Ontology, query string) []graph.Match {
	matches := o.Search(query)
	words := strings.Fields(query)
	if len(matches) > 0 || len(words) < 2 {
		return matches
	}
	return slices.DeleteFunc(o.Search(strings.Join(words[1:], " ")), func(m graph.Match) bool {
		code := string(o.Code(m.ID))
		return code != words[0] && code[strings.LastIndexAny(code, "/#")+1:] != words[0]
	})
}

func exactMatches(matches []graph.Match) []graph.Match {
	if i := slices.IndexFunc(matches, func(m graph.Match) bool { return !m.Exact }); i >= 0 {
		return matches[:i]
	}
	return matches
}

// completions counts the spellings that are the prefix (0 or 1), and all that begin with it.
func completions(m *wsd.Model, prefix string) (exact, total int) {
	first, total := m.Complete(prefix, 1)
	if slices.Contains(first, prefix) {
		exact = 1
	}
	return exact, total
}

// addWords adds n completions to the list, after skipping some.
func addWords(page *Page[Hit], m *wsd.Model, prefix string, skip, n int) {
	start, end := page.grow(n)
	if start == end {
		return
	}
	spellings, _ := m.Complete(prefix, skip+end)
	for _, s := range spellings[skip+start:] {
		page.Items = append(page.Items, wordHit(m, s, false))
	}
}

func wordHit(m *wsd.Model, spelling string, exact bool) Hit {
	senses := m.Lookup(spelling)
	hit := Hit{Kind: WordKind, Exact: exact, Label: Headword(spelling, senses), Lexicon: m.Name, Lang: m.Lang}
	if len(senses) > 0 {
		hit.Gloss = senses[0].Gloss
	}
	return hit
}

// addTranslated adds the words of each lexicon that translate as the text.
func addTranslated(page *Page[Hit], lexicons []*wsd.Model, translation string) {
	for _, m := range lexicons {
		extend(page, m.Translated(translation), func(s wsd.SenseRef) Hit {
			return Hit{Kind: WordKind, Label: s.Lemma, Lexicon: m.Name, Lang: m.Lang, Gloss: s.Gloss, Sense: s.ID}
		})
	}
}
