package pages

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
)

// A correctable is a word in its sentence, with the answers that it can be given.
type correctable struct {
	*wsd.Word
	Sentence excerpt
	Choices  []choice // the candidates, the word's other senses, a name and no word
	NewSense *control
}

// An excerpt is a sentence that is cut around one word.
type excerpt struct{ Before, Word, After string }

func excerptOf(correction *edit.Edit) excerpt {
	span := correction.Span()
	return excerpt{correction.Text[:span.Start], correction.Surface(), correction.Text[span.End:]}
}

// A choice is one answer for a word.
type choice struct {
	Sense   *wsd.SenseDetail // nil for a name and for no word
	As      edit.Senseless
	Score   float32
	Ranked  bool   // it is among the word's candidates
	Current bool   // it is the answer that the word has
	Edit    string // JSON: the correction
	Value   string // as the history would show it
}

// correctable gives nil for a word that no correction can hold, as in a sentence
// past the limit. The answer's offsets are code points of runes.
func (v *visit) correctable(runes []rune, answer *wsd.Answer, w *wsd.Word) *correctable {
	model, err := v.knowledge.Model(answer.Lexicon)
	i, _ := slices.BinarySearchFunc(answer.Sentences, w.Start, func(s wsd.Range, at int) int { return s.End - 1 - at })
	if err != nil || i == len(answer.Sentences) {
		return nil
	}
	from, to := answer.Sentences[i].Start, answer.Sentences[i].End
	correction := edit.Edit{Op: edit.Correct, Lexicon: answer.Lexicon, Text: string(runes[from:to]), Start: new(w.Start - from), End: new(w.End - from)}
	answering := func(sense lexicon.SenseID, as edit.Senseless) edit.Edit {
		e := correction
		e.Sense, e.As = sense, as
		return e
	}
	if _, fault := answering("", edit.AsName).Checked(); fault != nil {
		return nil
	}
	c := &correctable{Word: w, Sentence: excerptOf(&correction)}
	add := func(s *wsd.SenseDetail, score float32, ranked bool) {
		if s != nil && c.ChoiceOf(s.ID) == nil {
			c.Choices = append(c.Choices, choice{
				Sense: s, Score: score, Ranked: ranked, Current: w.Sense != nil && w.Sense.ID == s.ID,
				Edit: jsonOf(answering(s.ID, "")), Value: edit.DescribeSense(s.ID, s.Gloss),
			})
		}
	}
	byLabels := v.knowledge.IsLabelLexicon(answer.Lexicon)
	for _, candidate := range w.Candidates {
		sense := model.SenseOf(w.Lemma, candidate.ID)
		if byLabels {
			sense = &wsd.SenseDetail{SenseRef: wsd.SenseRef{ID: candidate.ID, Gloss: candidate.Gloss, Concept: &wsd.ConceptRef{Code: graph.Code(candidate.ID)}}}
		}
		add(sense, candidate.Score, true)
	}
	// The part of speech or the lemma may be what is wrong.
	for _, spelling := range append([]string{w.Lemma, w.Surface}, model.DictionaryForms(w.Surface)...) {
		for _, s := range model.Lookup(spelling) {
			add(&s, 0, false)
		}
	}
	c.Choices = append(c.Choices,
		choice{As: edit.AsName, Current: w.Status == wsd.Name, Edit: jsonOf(answering("", edit.AsName)), Value: edit.AName},
		choice{As: edit.AsNoWord, Edit: jsonOf(answering("", edit.AsNoWord)), Value: edit.NoWord})
	if byLabels { // whose senses are added as concepts
		return c
	}
	if c.NewSense = v.Action("A new sense", edit.AddSense, "lexicon", answer.Lexicon, "lemma", cmp.Or(w.Lemma, w.Surface), "pos", w.POS); c.NewSense != nil {
		c.NewSense.Then = jsonOf(correction)
	}
	return c
}

// Span gives the word's place, as the parameter "word" has it.
func (e excerpt) Span() string {
	return spanOf(utf8.RuneCountInString(e.Before), utf8.RuneCountInString(e.Before+e.Word))
}

// ChoiceOf gives the choice of a sense, or nil. It takes a nil receiver.
func (c *correctable) ChoiceOf(id lexicon.SenseID) *choice {
	if c == nil {
		return nil
	}
	if i := slices.IndexFunc(c.Choices, func(c choice) bool { return c.Sense != nil && c.Sense.ID == id }); i >= 0 {
		return &c.Choices[i]
	}
	return nil
}

// Unranked gives the senses that are not among the candidates.
func (c *correctable) Unranked() []choice {
	return slices.DeleteFunc(slices.Clone(c.Choices), func(c choice) bool { return c.Ranked || c.Sense == nil })
}
