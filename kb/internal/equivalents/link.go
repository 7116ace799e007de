package equivalents

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A link leads to a sense of the target lexicon.
type link struct {
	wsd.Equivalent
	synset string
	points float64
}

// A question is a sense of a source lexicon, used as one part of speech.
type question struct {
	source *Lexicon
	sense  int
	pos    text.POS
}

const (
	// most is the number of equivalents that a sense gets in one language.
	most = 3
	// evenPoints score a half: about what an uncommon word with the same first translation gets.
	evenPoints = 5.5
	// pointsPerLogit sets how fast the score rises from there.
	pointsPerLogit = 1.5
	// leastScore drops links that rest on a late translation of a rare word.
	leastScore = 0.35
	// conceptScore is that of a word which shares only its concept. It is below any other.
	conceptScore = 0.1
	// leastSynsetScore is the score that a link needs to lend its synset.
	leastSynsetScore = 0.5
)

// Equivalents gives the words of l that translate a sense of source, the best first.
// Unless it is to be quick, it consults an encoder where there is one.
func (l *Lexicon) Equivalents(ctx context.Context, source *Lexicon, sense *wsd.SenseRef, pos text.POS, quick bool) (equivalents []wsd.Equivalent, err error) {
	q, links := l.links(source, sense, pos)
	if !quick {
		links, err = l.revise(ctx, q, links)
	}
	for _, found := range links {
		equivalents = append(equivalents, found.Equivalent)
	}
	return equivalents, err
}

// Synset gives the synset of the sense of l that best translates a sense of
// source, or "" if it has none or the link is weak.
func (l *Lexicon) Synset(source *Lexicon, sense *wsd.SenseRef, pos text.POS) string {
	if _, links := l.links(source, sense, pos); len(links) > 0 && links[0].Score >= leastSynsetScore {
		return links[0].synset
	}
	return ""
}

func (l *Lexicon) links(source *Lexicon, sense *wsd.SenseRef, pos text.POS) (question, []link) {
	number, ok := source.model.Number(sense)
	if !ok {
		return question{}, nil
	}
	q := question{source, number, pos}
	if links, ok := l.found.Load(q); ok {
		return q, links.([]link)
	}
	from := source.meaning(number)
	links := l.linkByKeys(from, pos)
	if len(links) == 0 {
		links = l.linkByConcept(q, from)
	}
	l.found.Store(q, links)
	return q, links
}

// linkByKeys ranks the senses that share a key, and keeps the best sense of each of the best words.
func (l *Lexicon) linkByKeys(from *meaning, pos text.POS) (best []link) {
	type candidate struct {
		*meaning
		points float64
	}
	var candidates []candidate
	for _, n := range l.sharing(append(from.keys(), from.reviewed...)) {
		to := l.meaning(n)
		if _, listed := l.model.Number(&wsd.SenseRef{ID: to.ID, Lemma: to.Lemma}); !listed { // an edit added it, and was reverted after training
			continue
		}
		if evidence := likeness(from, to, l.ontology); evidence > 0 {
			candidates = append(candidates, candidate{to, evidence + fitness(from, to, pos, evidence)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.points, a.points) })
	for _, c := range candidates {
		score := scoreOf(c.points)
		if score < leastScore || len(best) == most {
			break
		}
		found := linkTo(c.meaning, score)
		found.points = c.points
		if slices.Contains(from.reviewed, c.Lemma) { // the table knows better whether kana would be read rightly
			found.Lemma = c.Lemma
		}
		if !slices.ContainsFunc(best, func(k link) bool { return k.Lemma == found.Lemma }) {
			best = append(best, found)
		}
	}
	return best
}

// linkByConcept serves lexicons that list words under concepts and translate
// none. Such a list begins with the concept's usual word, so two first words are
// linked. Of the later ones nothing is known.
func (l *Lexicon) linkByConcept(q question, from *meaning) []link {
	if len(from.Concepts) == 0 || len(from.Translations) > 0 {
		return nil
	}
	own, theirs := q.source.listedUnder(from.Concepts[0], q.pos), l.listedUnder(from.Concepts[0], q.pos)
	if len(own) == 0 || own[0] != q.sense || len(theirs) == 0 {
		return nil
	}
	return []link{linkTo(l.outline(theirs[0]), conceptScore)}
}

func linkTo(m *meaning, score float64) link {
	return link{Equivalent: wsd.Equivalent{Lemma: m.spelling(), Sense: m.ID, Score: rounded(score)}, synset: m.Synset}
}

func scoreOf(points float64) float64 { return 1 / (1 + math.Exp((evenPoints-points)/pointsPerLogit)) }

func rounded(score float64) float32 { return float32(math.Round(score*1000) / 1000) }
