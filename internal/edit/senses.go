package edit

import (
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A lexiconState holds the senses that edits name, and the corrections.
type lexiconState struct {
	labels      bool // its senses are the concepts
	trained     Training
	byID        map[lexicon.SenseID][]*sense
	senses      []*sense // the imported ones, and then the added ones in their order
	corrections []lexicon.Correction
}

func (s *State) isLabels(name string) bool { return s.lexicons[name] != nil && s.lexicons[name].labels }

// A sense is a sense as edits have left it.
type sense struct {
	lexicon.Sense
	added          bool
	glossed, filed bool
}

func newLexiconState(base Base) *lexiconState {
	l := &lexiconState{trained: base.Trained, byID: make(map[lexicon.SenseID][]*sense, len(base.Senses))}
	senses := make([]sense, len(base.Senses))
	for i := range senses {
		senses[i].Sense = base.Senses[i]
		l.add(&senses[i])
	}
	return l
}

func (l *lexiconState) add(s *sense) {
	l.senses, l.byID[s.ID] = append(l.senses, s), append(l.byID[s.ID], s)
}

// sensesOf gives the senses that an edit names, and notes their words. On a
// replay, an id that has since passed to other words names none.
func (s *State) sensesOf(rec *Record) ([]*sense, *Error) {
	e := &rec.Edit
	found := slices.DeleteFunc(slices.Clone(s.lexicons[e.Lexicon].byID[e.Sense]), func(other *sense) bool {
		return e.Lemma != "" && other.Lemma != e.Lemma || s.replaying && !slices.Contains(rec.Words, other.Lemma)
	})
	if len(found) == 0 {
		return nil, fault("sense", "the lexicon has no such sense of the word")
	}
	rec.Words = nil
	for _, s := range found {
		rec.Words = append(rec.Words, s.Lemma)
	}
	return found, nil
}

func (s *State) usableAll(codes []graph.Code) *Error {
	for i, code := range codes {
		if err := s.usable(item("concepts", i), code); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) addSense(rec *Record) *Error {
	e, l := &rec.Edit, s.lexicons[rec.Edit.Lexicon]
	if err := s.usableAll(e.Concepts); err != nil {
		return err
	}
	rec.Words, rec.After = []string{e.Lemma}, fmt.Sprintf("%s (%s): %s", e.Lemma, e.POS, e.Gloss)
	if len(e.Concepts) > 0 {
		rec.After += ", under " + s.named(e.Concepts...)
	}
	if taken := l.byID[e.Sense]; len(taken) > 0 {
		// An import may have brought the same sense since, as an export of it does.
		if old := taken[0]; s.replaying && old.Lemma == e.Lemma && !old.added {
			old.Gloss, old.Concepts, old.glossed, old.filed = e.Gloss, e.Concepts, true, true
			return nil
		}
		return fault("sense", "the lexicon has a sense with this id already")
	}
	pos, _ := text.ParsePOS(e.POS) // it has been checked
	l.add(&sense{added: true, Sense: lexicon.Sense{
		ID: e.Sense, Lemma: e.Lemma, POS: pos.Set(), Gloss: e.Gloss, Reading: e.Reading, Concepts: e.Concepts,
	}})
	return nil
}

func (s *State) gloss(rec *Record) *Error {
	senses, err := s.sensesOf(rec)
	if err != nil {
		return err
	}
	rec.Before, rec.After = senses[0].Gloss, rec.Edit.Gloss
	for _, s := range senses {
		s.Gloss, s.glossed = rec.Edit.Gloss, true
	}
	return nil
}

func (s *State) file(rec *Record) *Error {
	senses, err := s.sensesOf(rec)
	if err != nil {
		return err
	}
	if err := s.usableAll(rec.Edit.Concepts); err != nil {
		return err
	}
	before := slices.Clone(senses[0].Concepts)
	for i, code := range before {
		before[i] = s.Survivor(code)
	}
	rec.Before, rec.After = s.named(before...), s.named(rec.Edit.Concepts...)
	for _, s := range senses {
		s.Concepts, s.filed = rec.Edit.Concepts, true
	}
	return nil
}

// correct leaves the record's Before to the caller, since only a model knows the answer.
func (s *State) correct(rec *Record) *Error {
	e, l := &rec.Edit, s.lexicons[rec.Edit.Lexicon]
	c := lexicon.Correction{Text: e.Text, Span: e.Span(), Sense: e.Sense}
	switch {
	case e.As == AsName:
		c.Kind, rec.After = lexicon.Name, AName
	case e.As == AsNoWord:
		c.Kind, rec.After = lexicon.Grammar, NoWord
	case l.labels != (e.Concept != ""):
		return fault("concept", "a lexicon of labels is corrected to a concept, and any other to a sense")
	case l.labels:
		if err := s.usable("concept", e.Concept); err != nil {
			return err
		}
		c.Sense, rec.After = lexicon.SenseID(e.Concept), s.named(e.Concept)
	default:
		senses, err := s.sensesOf(rec)
		if err != nil {
			return err
		}
		if !s.replaying {
			rec.After = DescribeSense(e.Sense, senses[0].Gloss)
		}
	}
	l.corrections = append(l.corrections, c)
	return nil
}

// How a record shows the answers that have no sense.
const (
	AName  = "a name"
	NoWord = "no word"
)

// DescribeSense gives a sense as a record shows it.
func DescribeSense(id lexicon.SenseID, gloss string) string { return fmt.Sprintf("%s (%s)", gloss, id) }
