package syntax

import (
	"math"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en/internal/dictionary"
	"github.com/imichi-dev/imichi/text/internal/en/internal/perceptron"
)

// rivalry is how far behind the best tag another may be to count as a rival.
const rivalry = perceptron.Margin

var allTags = perceptron.First(len(Tags)) &^ perceptron.Only(0)

// tag tags a sentence from left to right.
func (s *Scratch) tag(tagger *perceptron.Model, words []Word, review func(i int)) {
	headline := hideCase(words)
	for i := range words {
		s.features = tagFeatures(s.features[:0], words, i)
		tagger.Score(s.features, &s.scores)
		w, best := &words[i], s.scores.Best(allTags)
		w.Tag, w.Rivals = Tag(best), [2]Tag{}
		var near perceptron.Set
		for tag := range w.Lag {
			lag := s.scores[best] - s.scores[tag]
			w.Lag[tag] = uint8(min(lag, math.MaxUint8))
			if lag <= rivalry {
				near |= perceptron.Only(tag)
			}
		}
		near &= allTags &^ perceptron.Only(best)
		for k := 0; k < len(w.Rivals) && near != 0; k++ {
			next := s.scores.Best(near)
			w.Rivals[k], near = Tag(next), near&^perceptron.Only(next)
		}
		if w.Rivals[0] != 0 {
			review(i)
		}
	}
	if last := len(words) - 1; headline && last >= 2 || last >= 3 && words[last].Tag.String() == "." {
		findVerb(words, headline)
	}
}

// finite gives the tag that a verb would have as a sentence's main verb, or no
// tag. Most participles are spelled like the past.
func finite(t Tag) Tag {
	switch t.String() {
	case "MD", "VB", "VBD", "VBP", "VBZ":
		return t
	case "VBN":
		return Tag(slices.Index(Tags[:], "VBD"))
	}
	return 0
}

// findVerb mends a sentence or headline that has no finite verb, which a tagger
// that looks two words either way cannot notice: the word that was most nearly
// taken for one becomes one. A headline has fewer clues, so a word between a
// noun and something more may have been further from it.
func findVerb(words []Word, headline bool) {
	for i, w := range words {
		if finite(w.Tag) == w.Tag && at(words, i-1).Tag.String() != "TO" {
			return
		}
	}
	var verb *Word
	var best Tag
	for i := 1; i < len(words); i++ {
		w, bound := &words[i], uint8(rivalry)
		if headline && i+1 < len(words) && strings.HasPrefix(words[i-1].Tag.String(), "NN") && w.mayBeVerb() {
			bound = 2 * rivalry
		}
		for tag, lag := range w.Lag {
			if lag <= bound && finite(Tag(tag)) != 0 && words[i-1].Tag.String() != "TO" && (verb == nil || lag < verb.Lag[best]) {
				verb, best = w, Tag(tag)
			}
		}
	}
	if verb != nil {
		verb.Tag, verb.Rivals = finite(best), [2]Tag{verb.Tag, verb.Rivals[0]}
	}
}

// mayBeVerb reports whether the dictionary has the word as a verb, and not seldom.
func (w *Word) mayBeVerb() bool {
	return max(w.Entries.Own.Share(text.Verb), w.Entries.Inflected.Share(text.Verb)) >= dictionary.Often
}

// tagFeatures describes word i, once those before it are tagged.
func tagFeatures(features []feature, words []Word, i int) []feature {
	l2, l1, w, r1, r2 := at(words, i-2), at(words, i-1), &words[i], at(words, i+1), at(words, i+2)
	t2, t1 := feature(l2.Tag), feature(l1.Tag)
	return number(append(features,
		w.form, w.form, w.form.And(w.shape), w.prefix[1], w.prefix[2], w.prefix[3],
		w.suffix[0].And(w.shape), w.suffix[1], w.suffix[2], w.suffix[3],
		l1.shape.And(w.shape).And(r1.shape),
		t1.And(w.shape), t2.And(t1), t1.And(w.form), t1.And(w.suffix[1]),
		l1.form, l2.form, r1.form, r2.form, r1.suffix[2],
		l1.form.And(w.form), w.form.And(r1.form), t1.And(r1.form), w.form.And(r1.entries),
		w.entries, w.entries.And(t1), w.entries.And(t1).And(t2), w.entries.And(l1.form), w.entries.And(r1.entries),
		w.entries.And(t1).And(r1.entries), r1.entries.And(t1), r1.entries.And(r2.entries), r1.entries.And(r1.shape),
		w.shape.And(feature(w.Entries.Own>>8)).And(feature(min(i, 1))).And(feature(min(w.Entries.Tag, 1))), w.entries.And(w.shape),
		w.entries.And(verbBefore(words, i)).And(t1),
	))
}

// verbBefore gives the tag of the last verb, or of the last word that opens a
// clause, among the few before word i. It tells whether a clause lacks its verb.
func verbBefore(words []Word, i int) feature {
	const reach = 10
	for k := i - 1; k >= max(0, i-reach); k-- {
		if initial := Tags[words[k].Tag][0]; initial == 'V' || initial == 'M' || initial == 'W' {
			return words[k].tag()
		}
	}
	return 0
}
