package finder

import (
	"cmp"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// An edge is one reading of a stretch of text.
type edge struct {
	text.Span
	at   passage.Place
	kind Kind
	pos  text.POS
	word dict.WordNo // None unless it is listed

	score       float64 // a candidate has only its head start
	probability float32
}

// class is what is added to a feature's key to find its weight. Edges of other
// kinds over one stretch have the same features, and so read the same cache lines.
func (e *edge) class() passage.Key { return passage.Key(e.kind) }

func sortEdges(edges []edge) {
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
}

// A lattice is a text with the edges over it.
type lattice struct {
	*Finder
	analysis *text.Analysis
	passage  *passage.Passage
	dict     *dict.Table
	looks    []look // by token
	// offered has, by its first token, each of the analyser's words and rivals.
	offered [][]offer

	edges    []edge
	field    field
	features features
	chooser  chooser
}

// An offer is one of the analyser's words or rivals.
type offer struct {
	*text.Word
	preferred bool // by the analyser's rules: it is no rival
}

func (l *lattice) read(a *text.Analysis, p *passage.Passage, d *dict.Table, f *Finder) {
	l.analysis, l.passage, l.dict, l.Finder, l.edges = a, p, d, f, l.edges[:0]
	l.looks = appendLooks(l.looks[:0], a)
	l.offered = slices.Grow(l.offered[:0], len(a.Tokens))[:len(a.Tokens)]
	for i := range l.offered {
		l.offered[i] = l.offered[i][:0]
	}
	for n, words := range [...][]text.Word{a.Words, a.Rivals} {
		for i := range words {
			l.offered[words[i].First] = append(l.offered[words[i].First], offer{&words[i], n == 0})
		}
	}
}

// forget lets go of the text and the model.
func (l *lattice) forget() {
	for _, offers := range l.offered {
		clear(offers)
	}
	l.analysis, l.passage, l.dict, l.Finder, l.chooser.findings = nil, nil, nil, nil, nil
}

// candidates yields each edge with its features, which are valid until the next.
func (l *lattice) candidates() iter.Seq2[edge, *features] {
	return func(yield func(edge, *features) bool) {
		var ends []int
		for first, offers := range l.offered {
			ends = l.appendRunEnds(ends[:0], first)
			for _, o := range offers {
				if !l.yieldListed(o, yield) {
					return
				}
				if o.preferred && !slices.Contains(ends, o.Last) {
					ends = append(ends, o.Last)
				}
			}
			for _, last := range ends {
				span := text.Span{Start: l.analysis.Tokens[first].Start, End: l.analysis.Tokens[last].End}
				e := edge{Span: span, at: passage.Place{First: int32(first), Last: int32(last)}, pos: text.Noun, word: dict.None}
				l.describeRun(&e)
				for _, e.kind = range [...]Kind{Name, Unlisted} {
					if span.Start < span.End && !yield(e, &l.features) {
						return
					}
				}
			}
		}
	}
}

// wanted is the head start, in log odds, of a word that is surely meant as the lexicon's.
const wanted = 15

var addedMark = uint16(dict.MarksOf(lexicon.MarkAdded))

// headStart gives the score that a listed word has before its features are weighed.
func (l *lattice) headStart(e *edge, o offer) float64 {
	switch {
	case l.Facts[e.word].AllMarks&addedMark != 0 && (o.preferred || l.cutsNoWord(e)):
		return wanted // though older tagged text may have it as a name, or as two words
	case !o.preferred:
		return 0
	case l.passage.LettersWithin(e.Span) && !l.analysis.Tokens[e.at.First].Number && text.Fold(l.analysis.Text[e.Start:e.End]) == l.dict.Spelling(e.word):
		return wanted // a text that is just a headword is a look-up
	}
	return 0
}

// cutsNoWord reports whether an edge takes in no part of a listed word that reaches beyond
// it; nor, if it is so short that it may be there by chance, any function word.
func (l *lattice) cutsNoWord(e *edge) bool {
	short := utf8.RuneCountInString(l.analysis.Text[e.Start:e.End]) < 3
	for _, t := range l.analysis.Tokens[e.at.First : e.at.Last+1] {
		if short && t.POS == text.NoPOS && !t.Unknown {
			return false
		}
	}
	return !slices.ContainsFunc([]text.Span{{Start: e.Start, End: e.Start + 1}, {Start: e.End - 1, End: e.End}}, func(end text.Span) bool {
		w := passage.WordAt(l.analysis, end)
		return w != nil && (w.Start < e.Start || w.End > e.End) && l.dict.Word(w.Lemmas[0]) != dict.None
	})
}

// byRule scores an edge by nothing but whether the analyser prefers it.
func (l *lattice) byRule(e *edge) float64 {
	if o, ok := l.offerAt(e); ok && o.preferred && e.kind == Listed {
		return wanted
	}
	return -wanted
}

// yieldListed yields an edge for each of an offer's lemmas that the lexicon has.
func (l *lattice) yieldListed(o offer, yield func(edge, *features) bool) bool {
	for rank, lemma := range o.Lemmas {
		e := edge{Span: o.Span, at: passage.PlaceOf(o.Word), kind: Listed, pos: lemma.POS, word: l.dict.Word(lemma)}
		if e.word == dict.None || e.Start == e.End {
			continue
		}
		e.score = l.headStart(&e, o)
		if l.describeListed(&e, o, rank); !yield(e, &l.features) {
			return false
		}
	}
	return true
}

// offerAt gives the analyser's word or rival with just that span, if there is one.
func (l *lattice) offerAt(e *edge) (offer, bool) {
	for _, o := range l.offered[e.at.First] {
		if o.Span == e.Span {
			return o, true
		}
	}
	return offer{}, false
}
