package packs

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs/tfidf"
	"github.com/imichi-dev/imichi/lexicon"
)

var (
	krLinkKinds = table("krdict-links.tsv", asString[lexicon.LinkKind])
	krSuffixes  = table("krdict-suffixes.tsv", asPOSSet)
)

// maxStemLinks bounds the words that one word is linked to for sharing its hanja.
const maxStemLinks = 8

// A krNode is a sense with what it takes to choose among the senses of an entry.
type krNode struct {
	*lexicon.Sense
	entry   *krEntry
	source  krSense
	rank    int       // its place in its entry, from 0
	meaning tfidf.Bag // from the definition
	usage   tfidf.Bag // from the examples
	// explanation is the English definition's words, with a space around each.
	explanation string
}

type krLinker struct {
	tfidf.Index
	nodes   []*krNode
	byEntry map[string][]*krNode
	byLemma map[string][]*krNode
}

// linkKrdict links the lexicon's senses, which are those of entries, in order.
func linkKrdict(b *builder, entries []*krEntry, english map[krMeaning]krEnglish) error {
	l := &krLinker{byEntry: map[string][]*krNode{}, byLemma: map[string][]*krNode{}}
	for _, e := range entries {
		for rank, source := range e.Senses {
			s := &b.Lexicon.Senses[len(l.nodes)]
			n := &krNode{Sense: s, entry: e, source: source, rank: rank}
			n.explanation = " " + strings.Join(letterRuns(strings.ToLower(english[krMeaning{e.Lemma, s.Gloss}].explanation)), " ") + " "
			n.meaning = l.Add(krStems(s.Gloss))
			n.usage = l.Add(krStems(s.Examples...))
			l.nodes = append(l.nodes, n)
			l.byEntry[e.ID] = append(l.byEntry[e.ID], n)
			l.byLemma[e.Lemma] = append(l.byLemma[e.Lemma], n)
		}
	}
	for _, e := range entries {
		b.skip("links to entries that are not in the export", l.linkListed(e))
	}
	if err := l.linkHypernyms(b.ctx); err != nil {
		return err
	}
	l.linkStems(entries)
	l.linkNative(entries)
	return nil
}

// krStems stands in for analysis: a Korean word's first two syllables are
// mostly its stem.
func krStems(texts ...string) []string {
	var stems []string
	for _, t := range texts {
		for _, word := range letterRuns(t) {
			_, first := utf8.DecodeRuneInString(word)
			_, second := utf8.DecodeRuneInString(word[first:])
			stems = append(stems, word[:first+second])
		}
	}
	return stems
}

func letterRuns(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
}

// alike says how close two senses are in meaning, from 0 to 1.5.
func (l *krLinker) alike(a, b *krNode) float64 {
	return l.Cosine(a.meaning, b.meaning) + l.Cosine(a.usage, b.usage)/2
}

// linkListed adds the links that the dictionary lists for an entry, and gives
// the number that lead nowhere. The dictionary names only the other entry: the
// sense meant is one that links back, and of those the most alike.
func (l *krLinker) linkListed(e *krEntry) (lost int) {
	for _, n := range l.byEntry[e.ID] {
		for _, key := range slices.Sorted(maps.Keys(n.source.Other)) {
			kind, isLink := strings.CutPrefix(key, "관련어:")
			if !isLink {
				continue
			}
			for _, word := range n.source.Other[key] {
				candidates := l.byEntry[word.Entry]
				if len(candidates) == 0 {
					lost++
					continue
				}
				target := best(candidates, func(c *krNode) float64 {
					translated := slices.ContainsFunc(c.Translations, func(t string) bool { return slices.Contains(n.Translations, t) })
					return bonus(2, c.lists(e.ID)) + bonus(0.2, translated) + l.alike(n, c)
				})
				addLink(n.Sense, cmp.Or(krLinkKinds()[kind], lexicon.Related), target.ID)
			}
		}
	}
	return lost
}

// primacy favours the senses that an entry lists first.
func (n *krNode) primacy() float64 { return 0.15 / float64(1+n.rank) }

func (n *krNode) lists(entry string) bool {
	for _, words := range n.source.Other {
		if slices.Contains(words, krWord{entry}) {
			return true
		}
	}
	return false
}

// relate links each sense of a derived word to the most alike sense of its
// base, both ways.
func (l *krLinker) relate(derived, base []*krNode) {
	for _, n := range derived {
		target := best(base, func(c *krNode) float64 { return l.alike(n, c) + c.primacy() })
		addLink(n.Sense, lexicon.Related, target.ID)
		addLink(target.Sense, lexicon.Related, n.ID)
	}
}

// linkStems relates each word of two or more hanja to the words that begin or
// end with it: 경비 (警備) to 경비하다, 경비원 and 경비실. The hanja tell homographs
// apart, so the longer words' examples are evidence for the right one.
func (l *krLinker) linkStems(entries []*krEntry) {
	bases := map[string][]*krEntry{}
	for _, e := range entries {
		if len(e.Senses) > 0 {
			bases[e.Origin] = append(bases[e.Origin], e)
		}
	}
	family := map[*krEntry][]*krEntry{}
	for _, e := range entries {
		origin := []rune(e.Origin)
		for n := 2; n < len(origin); n++ {
			for _, part := range lists.AppendNew(nil, string(origin[:n]), string(origin[len(origin)-n:])) {
				if strings.ContainsFunc(part, func(r rune) bool { return !unicode.Is(unicode.Han, r) }) {
					continue
				}
				for _, base := range bases[part] {
					family[base] = append(family[base], e)
				}
			}
		}
	}
	for _, base := range entries {
		words := family[base]
		// Words that only add Hangul, like 하다, are the closest; then the shortest.
		slices.SortStableFunc(words, func(x, y *krEntry) int { return cmp.Compare(countHanja(x.Origin), countHanja(y.Origin)) })
		for _, word := range words[:min(len(words), maxStemLinks)] {
			l.relate(l.byEntry[word.ID], l.byEntry[base.ID])
		}
	}
}

// linkNative relates a native word to those that a suffix derives from it:
// 사랑 to 사랑하다 and 사랑스럽다. One syllable is too little to go by.
func (l *krLinker) linkNative(entries []*krEntry) {
	for _, e := range entries {
		lemma := []rune(e.Lemma)
		for n := 2; n < len(lemma) && e.Origin == ""; n++ {
			if krSuffixes()[string(lemma[n:])]&krPOS()[e.POS] == 0 {
				continue
			}
			base := slices.DeleteFunc(slices.Clone(l.byLemma[string(lemma[:n])]), func(c *krNode) bool { return c.Origin != "" })
			if len(base) > 0 {
				l.relate(l.byEntry[e.ID], base)
			}
		}
	}
}

func countHanja(s string) (n int) {
	for _, r := range s {
		if unicode.Is(unicode.Han, r) {
			n++
		}
	}
	return n
}

// best gives the first of the items with the highest score. There is at least one.
func best[T any](items []T, score func(T) float64) T {
	winner, top := items[0], math.Inf(-1)
	if len(items) > 1 {
		for _, item := range items {
			if s := score(item); s > top {
				winner, top = item, s
			}
		}
	}
	return winner
}

// bonus gives points if they are earned.
func bonus(points float64, earned bool) float64 {
	if earned {
		return points
	}
	return 0
}
