package finder

import (
	"slices"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// A Lesson is the edges of a tagged text, with their features and what its tags say of each.
type Lesson struct {
	Document passage.Key
	Coverage lexicon.Coverage
	length   int
	edges    []edge // in the order of their starts
	taught   []taughtEdge
	keys     []key
}

type taughtEdge struct {
	general, specific, end int32 // where its two parts of the keys lie
	// agreement is added to the edge's score to make the distribution that the tags
	// allow. Tags may leave the spans open, and may name words that no edge reads,
	// so they are rewards and not constraints.
	agreement float64
}

// decisive is an agreement that outweighs any score.
const decisive = 30

// maxPartlyTagged bounds the lessons of each kind of partly tagged text. Each
// teaches little, and takes as much time and memory as any.
const maxPartlyTagged = 10_000

// Lessons prepares those of a corpus's tagged texts that show where words are, and
// decides whether they are enough for the finder to do without the built-in weights.
func (f *Finder) Lessons(c *corpus.Corpus, analyse func(string) *text.Analysis, d *dict.Table) []Lesson {
	byCoverage := map[lexicon.Coverage][]*corpus.TaggedText{}
	for i := range c.Tagged {
		if t := &c.Tagged[i]; t.Sample != lexicon.Seen {
			byCoverage[t.Coverage] = append(byCoverage[t.Coverage], t)
		}
	}
	f.Alone = len(byCoverage[lexicon.AllWords]) >= enoughLessons
	texts := slices.Concat(byCoverage[lexicon.AllWords],
		seq.Sample(byCoverage[lexicon.AllNames], maxPartlyTagged), seq.Sample(byCoverage[lexicon.SomeWords], maxPartlyTagged))
	return parallel.Map(len(texts), func(i int) Lesson {
		return f.newLesson(texts[i], analyse(c.Texts[texts[i].Text]), &c.Passages[texts[i].Text], d)
	})
}

func (f *Finder) newLesson(tagged *corpus.TaggedText, a *text.Analysis, p *passage.Passage, d *dict.Table) Lesson {
	l := lattices.Get().(*lattice)
	defer lattices.Put(l)
	defer l.forget()
	l.read(a, p, d, f)
	lesson := Lesson{Document: tagged.Document, Coverage: tagged.Coverage, length: len(a.Text)}
	type candidate struct {
		edge
		taughtEdge
	}
	var candidates []candidate
	for e, features := range l.candidates() {
		agreement := l.agreement(&e, tagged)
		if e.score > 0 && agreement < 0 {
			continue // its head start is not to be unlearned
		}
		from := int32(len(lesson.keys))
		lesson.keys = append(lesson.keys, features.keys...)
		candidates = append(candidates, candidate{e, taughtEdge{from, from + int32(features.general), int32(len(lesson.keys)), agreement}})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.Start - b.Start })
	for _, c := range candidates {
		lesson.edges, lesson.taught = append(lesson.edges, c.edge), append(lesson.taught, c.taughtEdge)
	}
	lesson.keys = slices.Clone(lesson.keys)
	return lesson
}

// agreement says how far the tags bear an edge out.
func (l *lattice) agreement(e *edge, tagged *corpus.TaggedText) float64 {
	met := false
	for i := range tagged.Tags {
		tag := &tagged.Tags[i]
		if !e.Overlaps(tag.Span) {
			continue
		}
		met = true
		fit := float64(passage.Fit(e.Span, tag.Span))
		inside := tag.Start <= e.Start && e.End <= tag.End
		switch {
		case tag.Kind == lexicon.Word && e.kind == Listed && hasAny(l.dict.WordSenses.At(e.word), tag.Senses):
			return decisive * (1 + fit) / 2
		case tag.Kind == lexicon.Name && tagged.Coverage == lexicon.AllNames && l.mayListName(tag.Span):
			return 0
		case inside && (tag.Kind == lexicon.Name && e.kind == Name || tag.Kind == lexicon.Missing && e.kind == Unlisted):
			return decisive * fit * (1 + fit) / 2 // one edge for all of it beats several
		}
	}
	if met || tagged.Coverage == lexicon.AllWords || tagged.Coverage == lexicon.AllNames && e.kind == Name {
		return -decisive
	}
	return 0
}

// mayListName reports whether the lexicon may list a name, or a name within it.
// Those who tagged names alone did not ask, so their tag teaches nothing there.
func (l *lattice) mayListName(name text.Span) bool {
	return passage.BestReading(l.analysis, name, func(w *text.Word) bool {
		within := l.analysis.Tokens[w.First].Name && utf8.RuneCountInString(w.Lemmas[0].Spelling) > 1
		return (w.Span == name || within) && l.dict.Word(w.Lemmas[0]) != dict.None
	}) != nil
}

func hasAny(senses, wanted []dict.SenseNo) bool {
	return slices.ContainsFunc(wanted, func(s dict.SenseNo) bool { return slices.Contains(senses, s) })
}
