package coding

import (
	"embed"
	"path"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/lexicon"
)

// A Review settles the concept of one sense or synset.
type Review struct {
	Ref     corpus.SenseRef
	Concept graph.Code // or NoConcept
}

// NoConcept is the code of a sense that no concept fits, such as a function word's.
const NoConcept graph.Code = "none"

// Reviews holds each pack's reviews by its name, and those of synsets under [WordNetReviews].
type Reviews map[string][]Review

// WordNetReviews is the key of the reviews of synsets, which serve every pack.
const WordNetReviews = "wordnet"

//go:embed data/reviewed
var reviewFiles embed.FS

// StarterReviews gives the reviews of the commonest senses, in the codes of the
// starter's hierarchy. They are model-labelled.
var StarterReviews = sync.OnceValue(func() Reviews {
	const folder = "data/reviewed"
	reviews := Reviews{}
	for _, file := range must.Get(reviewFiles.ReadDir(folder)) {
		name := strings.TrimSuffix(file.Name(), ".tsv")
		for _, row := range tsv.Rows(string(must.Get(reviewFiles.ReadFile(path.Join(folder, file.Name())))), 3) {
			reviews[name] = append(reviews[name], Review{corpus.SenseRef{ID: lexicon.SenseID(row[0]), Hash: row[1]}, graph.Code(row[2])})
		}
	}
	return reviews
})

// addCredit names the reviews among a lexicon's sources.
func addCredit(lex *lexicon.Lexicon) {
	credit := corpus.Credit
	credit.Source = "imichi's concept codes (model-labelled)"
	lex.Credits = lists.AppendNew(lex.Credits, credit)
}

// verdicts holds the reviews that apply to one edition of a dictionary.
type verdicts struct {
	of   map[lexicon.SenseID]shares // one whole share, or none for NoConcept
	lost int                        // reviews of senses that have been reworded or removed
}

// resolve finds the reviewed senses, however they are numbered now.
func (g Guide) resolve(reviews []Review, senses []lexicon.Sense) verdicts {
	v := verdicts{of: make(map[lexicon.SenseID]shares, len(reviews))}
	if len(reviews) == 0 {
		return v
	}
	resolver := corpus.NewResolver(senses)
	for _, r := range reviews {
		s := resolver.Find(r.Ref)
		concept, inOntology := g.Ontology.Lookup(r.Concept)
		switch {
		case s == nil:
			v.lost++
		case r.Concept == NoConcept:
			v.of[s.ID] = nil
		case inOntology:
			v.of[s.ID] = shares{{concept, 1}}
		}
	}
	return v
}

// resolveSynsets finds the reviewed synsets. A review points at a synset as at a
// sense with no lemma.
func (g Guide) resolveSynsets(db *wordnet.Database) verdicts {
	senses := make([]lexicon.Sense, len(db.Synsets))
	for i, s := range db.Synsets {
		senses[i] = lexicon.Sense{ID: lexicon.SenseID(s.ID), Gloss: s.Definition}
	}
	return g.resolve(g.Reviews[WordNetReviews], senses)
}
