package browse

import (
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A Member is a sense that is filed under a concept.
type Member struct {
	Lexicon string    `json:"lexicon"`
	Lang    text.Lang `json:"lang"`
	wsd.SenseRef
}

// Members lists the senses filed under a concept, the most used first, from
// each lexicon of the scope in turn.
func Members(knowledge *kb.KnowledgeBase, code graph.Code, in Scope, w Window) (*Page[Member], error) {
	if _, err := lookup(knowledge.Ontology, code); err != nil {
		return nil, err
	}
	lexicons, err := models(knowledge, in)
	if err != nil {
		return nil, err
	}
	page, err := newPage[Member](knowledge, w)
	if err != nil {
		return nil, err
	}
	for _, m := range lexicons {
		_, total := m.Members(code, 0, 0)
		start, end := page.grow(total)
		senses, _ := m.Members(code, start, end-start)
		for _, s := range senses {
			page.Items = append(page.Items, Member{m.Name, m.Lang, s})
		}
	}
	return page, nil
}

// A WordDetail is what the lexicons say about a spelling.
type WordDetail struct {
	Version wsd.Version `json:"version"`
	Lemma   string      `json:"lemma" doc:"As spellings are compared: in NFKC and lower case."`
	Entries []Entry     `json:"entries" nullable:"false" doc:"One for each lexicon that has the word."`
}

// An Entry is one lexicon's senses of a spelling, in dictionary order.
type Entry struct {
	Lexicon string            `json:"lexicon"`
	Lang    text.Lang         `json:"lang"`
	Senses  []wsd.SenseDetail `json:"senses" nullable:"false"`
}

// Word looks a dictionary form up in the lexicons of a scope.
func Word(knowledge *kb.KnowledgeBase, lemma string, in Scope) (*WordDetail, error) {
	lexicons, err := models(knowledge, in)
	if err != nil {
		return nil, err
	}
	word := &WordDetail{Version: knowledge.Version, Lemma: spelling(lemma)}
	for _, m := range lexicons {
		if senses := m.Lookup(word.Lemma); len(senses) > 0 {
			word.Entries = append(word.Entries, Entry{m.Name, m.Lang, senses})
		}
	}
	if len(word.Entries) == 0 {
		return nil, notFound("lemma", "there is no such word; give its dictionary form")
	}
	return word, nil
}

// spelling puts a typed word in the form that lexicons are indexed by.
func spelling(typed string) string { return strings.Join(strings.Fields(text.Fold(typed)), " ") }

// A LexiconList describes the lexicons of a version.
type LexiconList struct {
	Version  wsd.Version `json:"version"`
	Lexicons []Lexicon   `json:"lexicons" nullable:"false"`
}

// A Lexicon is a lexicon's size and credits.
type Lexicon struct {
	kb.Info
	Default bool `json:"default" doc:"Whether it answers for its language when none is named."`
}

// Lexicons lists the lexicons by name.
func Lexicons(knowledge *kb.KnowledgeBase) *LexiconList {
	return &LexiconList{knowledge.Version, lists.Map(knowledge.Volumes, func(v *kb.Volume) Lexicon {
		return Lexicon{v.Describe(), knowledge.DefaultLexicon(v.Lang) == v.Name}
	})}
}
