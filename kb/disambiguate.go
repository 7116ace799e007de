package kb

import (
	"context"
	"slices"

	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// Disambiguate answers a request from the lexicon that it names, or else from
// its language's default. A fault in the request is a [*wsd.RequestError].
func (knowledge *KnowledgeBase) Disambiguate(ctx context.Context, r wsd.Request) (*wsd.Answer, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	r.Equivalents = slices.Clone(r.Equivalents)
	for i, lang := range r.Equivalents {
		r.Equivalents[i] = lang.Primary()
	}
	m, err := knowledge.ModelFor(r)
	if err != nil {
		return nil, err
	}
	if err := knowledge.checkEquivalents(r.Equivalents, m); err != nil {
		return nil, err
	}
	answer, err := m.Disambiguate(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := knowledge.addEquivalents(ctx, answer, r.Equivalents, r.Method); err != nil {
		return nil, err
	}
	answer.Version = knowledge.Version
	return answer, nil
}

// ModelFor opens the lexicon that a request names, or else the default of its language.
func (knowledge *KnowledgeBase) ModelFor(r wsd.Request) (*wsd.Model, error) {
	r.Lang = r.Lang.Primary()
	if r.Lexicon != "" {
		m, err := knowledge.Model(r.Lexicon)
		if err == nil && r.Lang != "" && r.Lang != m.Lang {
			return nil, wsd.Invalid("lang", "lexicon %s is for %s", m.Name, m.Lang)
		}
		return m, err
	}
	if r.Lang == "" {
		r.Lang = languages.Detect(r.Source().Text)
	}
	if !slices.Contains(languages.All(), r.Lang) {
		return nil, noSuchLanguage()
	}
	name := knowledge.DefaultLexicon(r.Lang)
	if name == "" {
		return nil, wsd.Invalid("lang", "the knowledge base has no lexicon for %s: import one", r.Lang)
	}
	return knowledge.Model(name)
}
