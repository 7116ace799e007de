package pages

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	relationLimit = 25
	wordLimit     = 24 // of each lexicon
	// senseLimit is how many senses are read for those words, since a word may have several under one concept.
	senseLimit = 4 * wordLimit

	// A long route shows its two ends.
	routeHead, routeTail = 2, 8
)

type conceptPage struct {
	*visit
	Concept    name
	Detail     *browse.ConceptDetail
	Record     record
	Associated *browse.Page[browse.Relation] // by skos:related, if any is
	Routes     []route
	Tree       *branch
	Children   *browse.Page[browse.Node]
	Words      []wordGroup
	Picture    *picture

	Query     browse.RelationQuery
	Types     []typeCount // under the other filters
	Classes   []wsd.ConceptRef
	Relations []browse.Relation
	Pager     pager
}

// A route lists a concept's ancestors from the top.
type route struct {
	Head, Tail []wsd.ConceptRef
	Skipped    int // between them
}

type wordGroup struct {
	browse.WordCount
	Senses []browse.Member // one for each word
}

func concept(v *visit) (any, error) {
	detail, err := browse.Concept(v.knowledge, v.code(), v.Lang)
	if err != nil {
		return nil, cmp.Or(v.err, err)
	}
	p := &conceptPage{visit: v, Concept: v.Name(detail.Code), Detail: detail}
	for _, add := range []func() error{p.addRecord, p.addHierarchy, p.addWords, p.addRelations, p.addPicture} {
		if err := cmp.Or(add(), v.err); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *conceptPage) addHierarchy() (err error) {
	for _, whole := range p.Detail.Routes {
		above := whole[:len(whole)-1]
		if skipped := len(above) - routeHead - routeTail; skipped > 1 {
			p.Routes = append(p.Routes, route{above[:routeHead], above[routeHead+skipped:], skipped})
		} else {
			p.Routes = append(p.Routes, route{Head: above})
		}
	}
	if p.Tree, err = p.treeAlong(p.Detail.Routes[0]); err != nil {
		return err
	}
	p.Children, err = p.children(p.code(), browse.Window{Limit: branchLimit})
	return err
}

func (p *conceptPage) addWords() error {
	for _, counted := range p.Detail.Words {
		if counted.Total == 0 {
			continue
		}
		senses, err := browse.Members(p.knowledge, p.code(), browse.Scope{Lexicon: counted.Lexicon}, browse.Window{Limit: senseLimit})
		if err != nil {
			return err
		}
		p.Words = append(p.Words, wordGroup{counted, distinctWords(senses.Items)})
	}
	slices.SortStableFunc(p.Words, func(a, b wordGroup) int { return cmp.Compare(a.Lang, b.Lang) })
	return nil
}

// distinctWords keeps the first sense of each word, up to the limit.
func distinctWords(senses []browse.Member) (kept []browse.Member) {
	for _, s := range senses {
		if len(kept) < wordLimit && !slices.ContainsFunc(kept, func(k browse.Member) bool { return k.Lemma == s.Lemma }) {
			kept = append(kept, s)
		}
	}
	return kept
}
