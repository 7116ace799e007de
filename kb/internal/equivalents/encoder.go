package equivalents

import (
	"cmp"
	"context"
	"slices"

	"github.com/imichi-dev/imichi/wsd"
)

// cosineWeight is the points for the cosine of two words by an encoder. It was fitted on
// the development set, where the words alone told more than their glosses.
const cosineWeight = 12

// encoderWith gives an encoder that can compare the words of two lexicons, or nil. That of
// an English lexicon will not do, since it may know no other language.
func (l *Lexicon) encoderWith(source *Lexicon) *wsd.Encoder {
	for _, each := range []*Lexicon{source, l} {
		if e := each.model.Encoder(); e != nil && !each.isEnglish() {
			return e
		}
	}
	return nil
}

// A revision is a question whose links an encoder has weighed again.
type revision question

// revise weighs links again by how like the source's word each one's is. The one that was
// best keeps its score, and the others gain or lose beside it.
func (l *Lexicon) revise(ctx context.Context, q question, links []link) ([]link, error) {
	encoder := l.encoderWith(q.source)
	if encoder == nil || len(links) < 2 {
		return links, nil
	}
	if revised, ok := l.found.Load(revision(q)); ok {
		return revised.([]link), nil
	}
	from := q.source.outline(q.sense)
	if len(reviewedWords(from)) > 0 {
		return links, nil // the table stands
	}
	words := []string{from.spelling()}
	for _, k := range links {
		words = append(words, k.Lemma)
	}
	vectors, err := encoder.Embed(ctx, words)
	if err != nil {
		return nil, err
	}
	links = slices.Clone(links)
	for i := range links {
		for d, value := range vectors[0] {
			links[i].points += cosineWeight * float64(value*(vectors[i+1][d]-vectors[1][d]))
		}
		links[i].Score = rounded(scoreOf(links[i].points))
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(b.points, a.points) })
	links = slices.DeleteFunc(links, func(k link) bool { return scoreOf(k.points) < leastScore })
	l.found.Store(revision(q), links)
	return links, nil
}
