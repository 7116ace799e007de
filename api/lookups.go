package api

import (
	"context"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// These are parameters that several routes embed. Huma sees only exported types.
type (
	// LangParam chooses the language of labels.
	LangParam struct {
		Lang string `query:"lang" doc:"The language of labels. A concept with none in it is labelled in English." example:"en"`
	}
	// CodeParam names a concept.
	CodeParam struct {
		Code graph.Code `path:"code" doc:"Percent-encoded, slashes too." example:"0"`
	}
	// LexiconParam keeps to one lexicon.
	LexiconParam struct {
		Lexicon string `query:"lexicon" doc:"Keep to the words of this lexicon."`
	}
	// ScopeParams keep to one lexicon or one language.
	ScopeParams struct {
		LexiconParam
		Lang text.Lang `query:"lang" doc:"Keep to the lexicons of this language."`
	}
	// WindowParams choose a page.
	WindowParams struct {
		Offset int `query:"offset" minimum:"0" maximum:"1000000000" doc:"How many items to skip."`
		Limit  int `query:"limit" minimum:"1" maximum:"1000" default:"50" doc:"The most items to give."`
	}
)

func (p ScopeParams) scope() browse.Scope { return browse.Scope{Lexicon: p.Lexicon, Lang: p.Lang} }

func (w WindowParams) window() browse.Window { return browse.Window(w) }

func addLookups(s *spec) {
	addOntology(s)
	addConcepts(s)
	addVocabulary(s)
	addPaths(s)
	addWords(s)
}

func addOntology(s *spec) {
	get(s, operation{"ontology", "Ontology", "/v1/ontology", "Count the concepts and relations"},
		func(ctx context.Context, _ *struct{}) (*browse.Summary, error) {
			return browse.Ontology(knowledge(ctx)), nil
		})
	get(s, operation{"overview", "Ontology", "/v1/overview", "Give the counts, the credits and a map of relation strength by class"},
		func(ctx context.Context, in *LangParam) (*browse.Panorama, error) {
			return browse.Overview(knowledge(ctx), in.Lang), nil
		})
	get(s, operation{"search", "Ontology", "/v1/search", "Find concepts and words, exact matches first"},
		func(ctx context.Context, in *struct {
			Q    string      `query:"q" required:"true" minLength:"1" maxLength:"1000" doc:"A code, label or word, or its start; or a word's translation. Plain text." example:"river"`
			Kind browse.Kind `query:"kind" enum:"concept,word" doc:"By default both."`
			LexiconParam
			LangParam
			WindowParams
		}) (*browse.Page[browse.Hit], error) {
			return browse.Search(knowledge(ctx), browse.SearchQuery{
				Text: in.Q, Kind: in.Kind, Lexicon: in.Lexicon, Lang: in.Lang, Window: in.window(),
			})
		})
}

func addConcepts(s *spec) {
	get(s, operation{"roots", "Concepts", "/v1/concepts", "List the concepts at the top, or those of a group"},
		func(ctx context.Context, in *struct {
			Group string `query:"group" doc:"The id of a scheme or a collection."`
			LangParam
			WindowParams
		}) (*browse.Page[browse.Node], error) {
			if in.Group != "" {
				_, members, err := browse.GroupMembers(knowledge(ctx), in.Group, in.Lang, in.window())
				return members, err
			}
			return browse.Roots(knowledge(ctx), in.Lang, in.window())
		})
	get(s, operation{"concept", "Concepts", "/v1/concepts/{code}", "Describe a concept"},
		func(ctx context.Context, in *struct {
			CodeParam
			LangParam
		}) (*browse.ConceptDetail, error) {
			return browse.Concept(knowledge(ctx), in.Code, in.Lang)
		})
	get(s, operation{"children", "Concepts", "/v1/concepts/{code}/children", "List a concept's children"},
		func(ctx context.Context, in *struct {
			CodeParam
			LangParam
			WindowParams
		}) (*browse.Page[browse.Node], error) {
			return browse.Children(knowledge(ctx), in.Code, in.Lang, in.window())
		})
	get(s, operation{"relations", "Concepts", "/v1/concepts/{code}/relations", "List a concept's relations, the strongest first"},
		func(ctx context.Context, in *struct {
			CodeParam
			Direction browse.Side  `query:"direction" enum:"out,in,both" default:"both"`
			Sort      browse.Order `query:"sort" enum:"penalty,mi,count" default:"penalty"`
			MinCount  float64      `query:"min_count" minimum:"0" doc:"Leave out relations with a lower count."`
			Class     graph.Code   `query:"class" doc:"Keep to relations whose other concept has this code, or is under it."`
			Pooled    bool         `query:"pooled" doc:"List pooled remainders too."`
			TypesParam
			LangParam
			WindowParams
		}) (*browse.Page[browse.Relation], error) {
			return browse.Relations(knowledge(ctx), in.Code, browse.RelationQuery{
				Side: in.Direction, Types: in.types(), MinCount: in.MinCount, Class: in.Class, Pooled: in.Pooled,
				Order: in.Sort, Lang: in.Lang, Window: in.window(),
			})
		})
	get(s, operation{"members", "Concepts", "/v1/concepts/{code}/words", "List the senses filed under a concept"},
		func(ctx context.Context, in *struct {
			CodeParam
			ScopeParams
			WindowParams
		}) (*browse.Page[browse.Member], error) {
			return browse.Members(knowledge(ctx), in.Code, in.scope(), in.window())
		})
}

// addVocabulary adds the ways into a thesaurus other than its tree.
func addVocabulary(s *spec) {
	type listParams struct {
		LangParam
		WindowParams
	}
	get(s, operation{"index", "Concepts", "/v1/index", "List the labels that begin with a letter"},
		func(ctx context.Context, in *struct {
			Letter string `query:"letter" maxLength:"10" doc:"By default the first that has any label." example:"R"`
			LangParam
			WindowParams
		}) (*browse.IndexPage, error) {
			return browse.Index(knowledge(ctx), in.Letter, in.Lang, in.window())
		})
	get(s, operation{"groups", "Concepts", "/v1/groups", "List the concept schemes and collections"},
		func(ctx context.Context, in *listParams) (*browse.Page[browse.GroupSummary], error) {
			return browse.Groups(knowledge(ctx), in.Lang, in.window())
		})
	get(s, operation{"deprecated", "Concepts", "/v1/deprecated", "List the deprecated concepts"},
		func(ctx context.Context, in *listParams) (*browse.Page[browse.Node], error) {
			return browse.Deprecated(knowledge(ctx), in.Lang, in.window())
		})
}

func addWords(s *spec) {
	get(s, operation{"word", "Senses", "/v1/words/{lemma}", "Give a word's senses, examples and conditions"},
		func(ctx context.Context, in *struct {
			Lemma string `path:"lemma" doc:"A dictionary form, percent-encoded." example:"river"`
			ScopeParams
		}) (*browse.WordDetail, error) {
			return browse.Word(knowledge(ctx), in.Lemma, in.scope())
		})
	get(s, operation{"sense", "Senses", "/v1/senses/{id}", "Give a sense with its synset and links"},
		func(ctx context.Context, in *struct {
			ID lexicon.SenseID `path:"id" doc:"As an answer gives it, percent-encoded." example:"bank.2"`
			ScopeParams
		}) (*browse.SenseList, error) {
			return browse.Senses(knowledge(ctx), in.ID, in.scope())
		})
	get(s, operation{"lexicons", "Senses", "/v1/lexicons", "List the lexicons with their credits"},
		func(ctx context.Context, _ *struct{}) (*browse.LexiconList, error) {
			return browse.Lexicons(knowledge(ctx)), nil
		})
}
