package wsd

import (
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// A Version names a knowledge base by a hash of its content.
type Version string

// An Answer gives the senses of a text's words. It shares memory with the
// knowledge base, so callers must not change it.
type Answer struct {
	ID      string    `json:"id,omitempty"`
	Version Version   `json:"version"`
	Lang    text.Lang `json:"lang"`
	Lexicon string    `json:"lexicon"`
	Offsets text.Unit `json:"offsets"`
	Text    string    `json:"text,omitempty" doc:"The joined tokens, if the request had no text."`
	Words   []Word    `json:"words" nullable:"false"`

	Sentences []Range `json:"sentences,omitempty" doc:"In order, without the space between them."`
}

// A Range is a half-open stretch of the text as it was sent, in the answer's offsets.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Ruby is the reading of a run of kanji.
type Ruby struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// A Status says how a word was answered.
type Status string

// The statuses. The last four come with no sense.
const (
	Chosen    Status = "chosen"
	Single    Status = "single"   // there is only one sense
	Fallback  Status = "fallback" // frequency decided
	Abstained Status = "abstained"
	Unknown   Status = "unknown" // the lexicon lacks the word, or this sense of it
	Name      Status = "name"    // of a bearer that the lexicon does not list
	Number    Status = "number"
)

// A Word is the answer for one word.
type Word struct {
	Start      int         `json:"start"`
	End        int         `json:"end"`
	Surface    string      `json:"surface"`
	Lemma      string      `json:"lemma"`
	POS        string      `json:"pos,omitempty"`
	Reading    string      `json:"reading,omitempty" doc:"Of the surface, as it is inflected and meant here. In hiragana; Japanese only."`
	Ruby       []Ruby      `json:"ruby,omitempty" doc:"The reading of each run of kanji in the word and its endings."`
	Phrase     *Range      `json:"phrase,omitempty" doc:"The word with its endings. Absent if it has none outside itself."`
	Inflection []string    `json:"inflection,omitempty" doc:"The names of its inflections, in order."`
	Status     Status      `json:"status" enum:"chosen,single,fallback,abstained,unknown,name,number"`
	Reason     string      `json:"reason,omitempty" doc:"Why there is no sense."`
	Sense      *SenseRef   `json:"sense,omitempty"`
	Confidence float32     `json:"confidence" doc:"The probability that this span is this word in this sense, or is a name or a number. For a method other than auto, the sense's part in it is how often the deciding method was right in validation."`
	Method     Method      `json:"method,omitempty" doc:"The method that decided, or correction."`
	Candidates []Candidate `json:"candidates" nullable:"false" doc:"The best first."`
	Evidence   []Evidence  `json:"evidence,omitzero" nullable:"false" doc:"Filled with explain; the deciding method's comes first. Otherwise empty, or absent if max_candidates is 0."`
	Verdicts   []Verdict   `json:"verdicts,omitempty" doc:"With explain, what each method would answer."`
}

// A SenseRef is a sense as an answer shows it.
type SenseRef struct {
	ID           lexicon.SenseID `json:"id"`
	Lemma        string          `json:"lemma" doc:"The dictionary's headword."`
	Gloss        string          `json:"gloss"`
	Reading      string          `json:"reading,omitempty"`
	Translations []string        `json:"translations,omitempty"`
	Concept      *ConceptRef     `json:"concept,omitempty"`
	Synset       string          `json:"synset,omitempty" doc:"Shared by the senses that mean the same."`
	// The rest is filled by a knowledge base, which has the other lexicons.
	SynsetInferred bool                       `json:"synset_inferred,omitzero" doc:"The synset is that of the best English equivalent. Only a request for equivalents infers one."`
	Equivalents    map[text.Lang][]Equivalent `json:"equivalents,omitempty" doc:"By language, if the request asks: the words that translate this sense, the best first."`
}

// An Equivalent is a word that translates a sense.
type Equivalent struct {
	Lemma string          `json:"lemma" doc:"The headword, as it is usually written."`
	Sense lexicon.SenseID `json:"sense" doc:"Its sense, in its language's default lexicon."`
	Score float32         `json:"score" doc:"From 0 to 1. It ranks, and is no probability."`
}

// A ConceptRef is a concept with its label in one language.
type ConceptRef struct {
	Code  graph.Code `json:"code"`
	Label string     `json:"label"`
}

func (c ConceptRef) String() string { return string(c.Code) + " " + c.Label }

// A Candidate is a sense that a word may have. Only auto's scores are probabilities.
type Candidate struct {
	ID           lexicon.SenseID `json:"id"`
	Gloss        string          `json:"gloss"`
	Reading      string          `json:"reading,omitempty"`
	Translations []string        `json:"translations,omitempty"`
	Score        float32         `json:"score"`
}

// Evidence is one reason for the chosen sense.
type Evidence struct {
	Method   Method       `json:"method"`
	Signal   string       `json:"signal,omitempty" doc:"With auto, the signal's name, or words for the line that names the deciding words. With any method, span for doubt about the word itself."`
	Text     string       `json:"text"`
	Score    float32      `json:"score" doc:"What it adds to the sense's score under that method. With auto, to the logarithm of its odds against the runner-up. For a correction, its weight: 1 in its own sentence, and negative if it is against."`
	Example  string       `json:"example,omitempty" doc:"The sentence of the lexicon that matched."`
	Concepts []ConceptRef `json:"concepts,omitempty"`
	Path     *graph.Path  `json:"path,omitempty"`
}

// A Verdict is what one method would answer.
type Verdict struct {
	Method    Method          `json:"method"`
	Sense     lexicon.SenseID `json:"sense,omitempty" doc:"Absent if it abstains."`
	DecidedBy Method          `json:"decided_by,omitempty"`
}

func (m *Model) conceptRef(id graph.ID, lang string) ConceptRef {
	return ConceptRef{m.dict.Ontology.Code(id), m.dict.Ontology.Label(id, lang)}
}

// conceptRefs gives those of the concepts that the ontology has.
func (m *Model) conceptRefs(concepts []dict.ConceptNo) (refs []ConceptRef) {
	for _, id := range m.dict.Nodes(concepts) {
		refs = append(refs, m.conceptRef(id, string(m.Lang)))
	}
	return refs
}

func (m *Model) senseRef(s dict.SenseNo) *SenseRef {
	d := m.dict
	row := &d.Senses[s]
	ref := &SenseRef{
		ID: d.ID(s), Lemma: d.Lemma(s), Gloss: d.Strings.At(row.Gloss),
		Reading: d.Strings.At(row.Reading), Translations: d.List(row.Translations), Synset: d.Strings.At(row.SynsetName),
	}
	for _, c := range d.Concepts.At(s) {
		if ref.Concept = m.concepts[c]; ref.Concept != nil {
			break
		}
	}
	return ref
}
