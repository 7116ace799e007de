package learn

import (
	"context"
	"slices"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// minProbability is how sure a model must be of a word's concept for the word to be counted.
const minProbability = 0.6

// weighedSenses is how many of a word's likeliest senses may speak for its concept.
const weighedSenses = 4

// disambiguated gives a sheet whose words are those that the model finds.
func (r *Reader) disambiguated(ctx context.Context, a *text.Analysis) (sheet, error) {
	answer, err := r.Model.Disambiguate(ctx, wsd.Request{Text: a.Text, Offsets: text.Byte, MaxCandidates: new(weighedSenses)})
	if err != nil {
		return sheet{}, err
	}
	s, next := sheet{Analysis: a}, 0
	s.Words = nil
	for _, w := range answer.Words {
		for next < len(a.Tokens) && a.Tokens[next].End <= w.Start {
			next++
		}
		first := next
		for next < len(a.Tokens) && a.Tokens[next].Start < w.End {
			next++
		}
		if first == next {
			continue // it lies within a token that another word has
		}
		pos, _ := text.ParsePOS(w.POS) // a name or a number may have none
		word := Word{Lemma: text.Lemma{Spelling: w.Lemma, POS: pos}, name: a.Tokens[next-1].Name}
		if w.Sense != nil && !word.name {
			word.tag(r.sureConcepts(&w))
		}
		s.Words = append(s.Words, text.Word{Span: text.Span{Start: w.Start, End: w.End}, First: first, Last: next - 1, Lemmas: []text.Lemma{word.Lemma}})
		s.words = append(s.words, word)
	}
	return s, nil
}

// sureConcepts gives those of a word's chosen sense, unless they are in doubt. Doubt
// between senses that have the same concept does no harm.
func (r *Reader) sureConcepts(w *wsd.Word) []Share {
	chosen := r.senses[w.Sense.ID]
	if len(chosen) == 0 {
		return nil
	}
	var agreeing float32
	for _, c := range w.Candidates {
		if slices.ContainsFunc(r.senses[c.ID], func(s Share) bool { return s.Concept == chosen[0].Concept }) {
			agreeing += c.Score
		}
	}
	if w.Confidence*agreeing < minProbability*w.Candidates[0].Score {
		return nil
	}
	return chosen
}
