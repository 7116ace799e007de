// Package train makes the stored model of a lexicon, which package wsd opens.
package train

import (
	"context"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/auto"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/fillers"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/kang"
	"github.com/imichi-dev/imichi/wsd/internal/model"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/shirai"
	"github.com/imichi-dev/imichi/wsd/internal/space"
	"github.com/imichi-dev/imichi/wsd/internal/usage"
)

// A Result is a model in its stored form, with the size of its dictionary.
type Result struct {
	Stored        []byte
	Words, Senses int
}

// Run analyses the lexicon's text and trains every method on it. The same
// lexicon and ontology give the same model. Progress may be nil.
func Run(ctx context.Context, lex *lexicon.Lexicon, o *graph.Ontology, progress func(stage string)) (Result, error) {
	return RunWith(ctx, lex, o, nil, progress)
}

// RunWith is like [Run], and then trains auto to use an encoder, unless that is nil.
func RunWith(ctx context.Context, lex *lexicon.Lexicon, o *graph.Ontology, encoder *Encoder, progress func(stage string)) (Result, error) {
	if progress == nil {
		progress = func(string) {}
	}
	t, err := run(ctx, lex, o, progress)
	if err == nil && encoder != nil {
		err = t.learnEncoder(ctx, encoder, progress)
	}
	if err != nil {
		return Result{}, err
	}
	return t.result(), nil
}

func run(ctx context.Context, lex *lexicon.Lexicon, o *graph.Ontology, progress func(stage string)) (*trainer, error) {
	analyser, err := model.AnalyserFor(lex.Lang)
	if err != nil {
		return nil, err
	}
	t := &trainer{lex: lex, Model: model.New(&model.Tables{Dictionary: dict.Build(lex.Senses, o, analyser)}, analyser, kang.NewPaths(o))}
	for _, stage := range []struct {
		name string
		run  func(context.Context)
	}{
		{"analysing the text", t.readCorpus},
		{"learning word vectors", t.learnSpace},
		{"validating the methods", t.validate},
		{"training the methods", t.learnAll},
	} {
		progress(stage.name)
		stage.run(ctx)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// A trainer is a model whose tables are being filled.
type trainer struct {
	*model.Model
	lex           *lexicon.Lexicon
	corpus        *corpus.Corpus
	definitions   *auto.Definitions
	lessons       []finder.Lesson
	samples       []rank.Sample  // of auto's signals, from validation
	encoderTrials []encoderTrial // of the same words
	running       runningTrials
}

func (t *trainer) result() Result {
	return Result{t.Encode(), len(t.Dictionary.Words), len(t.Dictionary.Senses)}
}

func (t *trainer) readCorpus(ctx context.Context) {
	t.corpus = corpus.Read(ctx, t.lex, &t.Dictionary, t.Analyser)
	if ctx.Err() != nil {
		return // some of its passages are empty
	}
	t.Library = t.corpus.Library
	t.Finder = finder.New(&t.Dictionary, t.corpus.Uses)
	t.lessons = t.Finder.Lessons(t.corpus, t.Analyse, &t.Dictionary)
}

func (t *trainer) learnSpace(context.Context) {
	t.Space = space.Learn(t.corpus, t.Resources.Dict)
	t.definitions = auto.Define(t.lex.Senses, &t.Dictionary, t.corpus, &t.Space)
}

// learnAll trains on all the uses. Running text is validated here, between the
// tables that are slow to learn and know nothing of it, and those that do.
func (t *trainer) learnAll(ctx context.Context) {
	t.learnBackground(t.corpus.Uses)
	if t.corpus.HasRunningText {
		t.validateOnRunningText(ctx)
	}
	if ctx.Err() != nil {
		return
	}
	t.learnPapers(t.learnCommon(t.corpus.Uses, nil))
	t.Counts.SortMembers(&t.Dictionary)
	t.Finder.Learn(t.lessons, t.lex.Lang)
	t.fitRankers()
	t.PathCosts = t.Paths.Known()
}

// learnCommon fills the tables that are quick to learn, from uses. The lexicon's
// own frequencies are lessened by the held uses, which validation is about to try.
func (t *trainer) learnCommon(uses, held []corpus.Use) *classify.TrainingSet {
	t.Counts = usage.Learn(&t.Dictionary, uses, held)
	set := classify.NewTrainingSet(&t.Resources, t.corpus, uses)
	t.Fillers = fillers.Learn(set)
	t.Valency = kang.LearnValency(&t.Resources, &t.Fillers)
	running, _ := split(uses, isRunning)
	t.Running = auto.LearnRunningEvidence(classify.NewTrainingSet(&t.Resources, t.corpus, running), t.definitions)
	return set
}

// learnPapers fills the tables that only the papers' methods read.
func (t *trainer) learnPapers(set *classify.TrainingSet) {
	t.SVMs, t.Cooccurrences = shirai.LearnSVMs(set), kang.LearnCooccurrences(set)
	t.Rebind()
}

// learnBackground fills auto's tables from the uses that are not of running text.
func (t *trainer) learnBackground(uses []corpus.Use) {
	_, others := split(uses, isRunning)
	t.Counts = usage.Learn(&t.Dictionary, others, nil) // for the concepts of the words in their contexts
	t.Evidence = auto.LearnEvidence(classify.NewTrainingSet(&t.Resources, t.corpus, others), t.definitions)
}

func isRunning(u *corpus.Use) bool { return u.Kind == corpus.Running }

// split parts the uses that pass a test from those that fail it.
func split(uses []corpus.Use, test func(*corpus.Use) bool) (passed, failed []corpus.Use) {
	for i := range uses {
		if test(&uses[i]) {
			passed = append(passed, uses[i])
		} else {
			failed = append(failed, uses[i])
		}
	}
	return passed, failed
}
