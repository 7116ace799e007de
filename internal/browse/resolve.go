package browse

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A Name is what a caller gives for one end of a path: a code, a word or a label.
type Name struct {
	Text string
	POS  string // if not empty, Text is a word of this part of speech, and nothing else
}

// A Resolution says which concepts a name stands for. A code stands for its own.
// Anything else stands for all the concepts of the word that is so spelled, and for
// those that have it as a label in any language. Only a code opens no lexicon.
type Resolution struct {
	Matched  string `json:"matched" enum:"code,label,word" doc:"What the name was taken for. It is a label if the word, if any, adds no concept."`
	Concepts []End  `json:"concepts" nullable:"false" doc:"The likeliest first."`
}

// An End is one of the concepts that a name stands for.
type End struct {
	wsd.ConceptRef
	Share   float64 `json:"share" doc:"Of the word's uses. It is 1 for a code, and for a label that is no word."`
	Penalty float64 `json:"penalty" doc:"−log2 of the share."`
	Sense   *Member `json:"sense,omitempty" doc:"The word's commonest sense under this concept, from the default lexicon if that has one."`

	id graph.ID
}

// End gives the end that has a code, which must be that of one of r's concepts.
func (r Resolution) End(code graph.Code) End {
	return r.Concepts[slices.IndexFunc(r.Concepts, func(e End) bool { return e.Code == code })]
}

func (r Resolution) ends() []graph.End {
	return lists.Map(r.Concepts, func(e End) graph.End { return graph.End{ID: e.id, Penalty: e.Penalty} })
}

func resolveEnds(knowledge *kb.KnowledgeBase, from, to Name, lang string) (a, b Resolution, err error) {
	if a, err = resolve(knowledge, "from", from, lang); err == nil {
		b, err = resolve(knowledge, "to", to, lang)
	}
	return a, b, err
}

func resolve(knowledge *kb.KnowledgeBase, field string, name Name, lang string) (Resolution, error) {
	o := knowledge.Ontology
	pos, err := text.ParsePOS(name.POS)
	if err != nil {
		return Resolution{}, invalid(field+"_pos", "%v", err)
	}
	certain := func(id graph.ID) End { return End{ConceptRef: ref(o, id, lang), Share: 1, id: id} }
	var labelled []graph.ID
	if pos == text.NoPOS {
		if id, ok := o.Lookup(graph.Code(name.Text)); ok {
			return Resolution{"code", []End{certain(id)}}, nil
		}
		labelled = lists.Map(exactMatches(o.Search(name.Text)), func(m graph.Match) graph.ID { return m.ID })
		if live := slices.DeleteFunc(slices.Clone(labelled), o.Deprecated); len(live) > 0 {
			labelled = live
		}
	}
	word, err := countWord(knowledge, name.Text, pos, len(labelled) == 0)
	switch {
	case err != nil:
		return Resolution{}, err
	case len(word.concepts) > 0:
		return word.resolution(o, labelled, lang), nil
	case len(labelled) > 0:
		return Resolution{"label", lists.Map(labelled, certain)}, nil
	case pos != text.NoPOS:
		return Resolution{}, notFound(field, "no word of that part of speech is so spelled and has a concept")
	}
	return Resolution{}, notFound(field, "no concept has this code, label or word")
}
