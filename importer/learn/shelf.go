package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// A shelf chooses the lexicon for each passage.
type shelf struct {
	defaults map[text.Lang]*book
	chosen   *book // for all passages; nil to choose by script
}

// A book is a lexicon that is opened when it is first needed.
type book struct {
	lexicon func() (*lexicon.Lexicon, error)
	reader  func() (*Reader, error)
}

func newShelf(knowledge *kb.KnowledgeBase, opts Options) (*shelf, error) {
	s, named := &shelf{defaults: map[text.Lang]*book{}}, map[string]*book{}
	opts.Lang = opts.Lang.Primary()
	name := cmp.Or(opts.Lexicon, knowledge.Defaults[opts.Lang])
	for _, v := range knowledge.Volumes {
		if v.Name == name && opts.Lang != "" && opts.Lang != v.Lang {
			return nil, fmt.Errorf("lexicon %s is for %s, not %s", v.Name, v.Lang, opts.Lang)
		}
		if named[v.Name] = newBook(knowledge, v, opts.Disambiguate); knowledge.Defaults[v.Lang] == v.Name {
			s.defaults[v.Lang] = named[v.Name]
		}
	}
	switch s.chosen = named[name]; {
	case s.chosen != nil:
	case opts.Lexicon != "":
		return nil, fmt.Errorf("there is no lexicon %q; there are %q", name, slices.Sorted(maps.Keys(named)))
	case opts.Lang != "":
		return nil, fmt.Errorf("there is no lexicon for %q; there are lexicons for %q", opts.Lang, slices.Sorted(maps.Keys(s.defaults)))
	case opts.OwnText:
		return nil, errors.New("to learn from a lexicon's own text, name the lexicon or its language")
	}
	return s, nil
}

func newBook(knowledge *kb.KnowledgeBase, v *kb.Volume, disambiguate bool) *book {
	b := &book{lexicon: sync.OnceValues(v.Lexicon)}
	b.reader = sync.OnceValues(func() (*Reader, error) {
		lex, err := b.lexicon()
		if err != nil {
			return nil, err
		}
		r, err := NewReader(lex, knowledge.Ontology)
		if err == nil && disambiguate {
			r.Model, err = knowledge.Model(v.Name)
		}
		return r, err
	})
	return b
}

// triples reads a passage. One in a language that has no lexicon has none.
func (s *shelf) triples(ctx context.Context, p Passage) ([]Triple, error) {
	b := s.chosen
	if b == nil {
		if b = s.defaults[languages.Detect(p.Text)]; b == nil {
			return nil, nil
		}
	}
	r, err := b.reader()
	if err != nil {
		return nil, err
	}
	return r.Triples(ctx, p)
}
