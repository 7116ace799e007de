// Package imichi tells which sense each word of a Japanese, Korean or English
// text has, gives a document's subjects, and finds least-weight paths between concepts.
//
// [Open] a store that the imichi command has filled, or the built-in starter,
// and ask the [Engine] that it gives. docs/go.md is the guide.
package imichi

import (
	"cmp"
	"context"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/internal/subjects"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// The types of [Engine.Disambiguate]. As JSON they are those of the HTTP API.
type (
	// A Request asks for the senses of a text's words. Only its Text is required.
	Request = wsd.Request
	// A Target picks one word of the text.
	Target = wsd.Target
	// A CallerToken is a token of a text that the caller has tokenised.
	CallerToken = wsd.CallerToken
	// A Reading is what the caller knows of a target or a token.
	Reading = wsd.Reading
	// An Answer gives the senses. It shares memory with the engine, so do not change it.
	Answer = wsd.Answer
	// A Word is the answer for one word. Its Sense is nil if it got none.
	Word = wsd.Word
	// An Equivalent is a word that translates a sense, in a language of [Request.Equivalents].
	Equivalent = wsd.Equivalent
	// A Range is a stretch of the text: a sentence, or a word with its endings.
	Range = wsd.Range
	// A Ruby is the reading of a run of kanji.
	Ruby = wsd.Ruby
	// A RequestError names the field of a request that is at fault.
	RequestError = wsd.RequestError
)

// The types of [Engine.Subjects]. As JSON they are those of the HTTP API.
type (
	// A SubjectRequest asks what a document is about. Only its Text is required.
	SubjectRequest = subjects.SubjectRequest
	// A SubjectList holds the subjects, the weightiest first.
	SubjectList = subjects.SubjectList
	// A Subject is a concept that the document mentions, with its share of the weight.
	Subject = subjects.Subject
	// A Mention is a stretch of the document that stands for a subject.
	Mention = subjects.Mention
)

// MaxDocumentLength is the length of the longest text of a [SubjectRequest], in code points.
const MaxDocumentLength = subjects.MaxLength

// The types of [Engine.Paths].
type (
	// A PathQuery holds the rules that a path must keep. Start from [DefaultPathQuery].
	PathQuery = graph.Query
	// A PathList holds the paths, the least total first, with their concepts' labels.
	PathList = browse.PathList
	// A LookupError says that an end or a relation type names nothing.
	LookupError = browse.Error
	// A QueryError names the parameter of a query that is out of range.
	QueryError = graph.QueryError
)

// A PathRequest asks for the least-weight paths between two concepts or words.
type PathRequest struct {
	// From and To are each a code, or failing that a word or a label. A word stands
	// for all its concepts, each at a penalty that grows with its rarity.
	From, To string
	// FromPOS and ToPOS, such as "noun" or "verb", say that an end is a word of that part of speech.
	FromPOS, ToPOS string
	// Lang is the language of the labels. By default the script of the ends decides.
	Lang string
	// Query is nil for the defaults.
	Query *PathQuery
}

// DefaultPathQuery gives the default of every rule.
func DefaultPathQuery() PathQuery { return graph.DefaultQuery() }

// An Engine answers from one version of a knowledge base. It is safe for concurrent use.
type Engine struct {
	knowledge *kb.KnowledgeBase
	store     store.Store // nil from OpenStarter
}

// Disambiguate tells the sense of each word of a text. A fault in the request is
// a [*RequestError]. If ctx ends, it stops at the next word.
func (e *Engine) Disambiguate(ctx context.Context, r Request) (answer *Answer, err error) {
	err = parallel.Catch(func() error { // a mapped file may be cut short
		answer, err = e.knowledge.Disambiguate(ctx, r)
		return err
	})
	return answer, err
}

// Subjects gives a document's concepts by weight, with their mentions. A fault in
// the request is a [*RequestError]. If ctx ends, it stops within a few pages of text.
func (e *Engine) Subjects(ctx context.Context, r SubjectRequest) (list *SubjectList, err error) {
	err = parallel.Catch(func() error {
		list, err = subjects.Find(ctx, e.knowledge, r)
		return err
	})
	return list, err
}

// Paths finds the least-weight paths. If there is none, the list is empty. A
// fault in the request is a [*LookupError] or a [*QueryError].
func (e *Engine) Paths(ctx context.Context, r PathRequest) (paths *PathList, err error) {
	query := cmp.Or(r.Query, new(DefaultPathQuery()))
	lang := cmp.Or(r.Lang, string(languages.Detect(r.From+" "+r.To)))
	err = parallel.Catch(func() error {
		from, to := browse.Name{Text: r.From, POS: r.FromPOS}, browse.Name{Text: r.To, POS: r.ToPOS}
		paths, err = browse.Paths(ctx, e.knowledge, from, to, *query, lang)
		return err
	})
	return paths, err
}

// KnowledgeBase gives the version that answers, for its ontology and lexicons,
// or for package api to serve.
func (e *Engine) KnowledgeBase() *kb.KnowledgeBase { return e.knowledge }

// Close releases the store. Answers that were given stay valid.
func (e *Engine) Close() error {
	if e.store == nil {
		return nil
	}
	return e.store.Close()
}
