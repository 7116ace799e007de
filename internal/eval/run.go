package eval

import (
	"cmp"
	"context"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// Options say how to answer the sets. The zero value measures auto.
type Options struct {
	// Methods are those to measure. The baseline is added if it is missing. Errors
	// and the key file are those of the first.
	Methods       []wsd.Method
	Lang          text.Lang
	Lexicon       string
	MinConfidence float64 // for every method but the baseline
	// Raw sends no targets, so that the analyser must find the words.
	Raw bool
	// Running takes the sets for running text, in which every content word is
	// labelled, so that every sense that is shown counts. It implies Raw. A set
	// that has a target with no gold sense is running text in any case.
	Running bool
}

// Results hold each method's answer for each target.
type Results struct {
	version wsd.Version
	options Options
	sets    []*Set
	trials  []trial // in the order of the sets
}

// A trial is one target, answered by each method. In running text it may also
// be a word that one method gave a sense, and that has none: its Gold is empty.
type trial struct {
	*Target
	set       *Set
	record    *Record
	lexicon   string
	trainedOn bool
	guesses   []guess // by method
}

// A guess is one method's answer.
type guess struct {
	sense      lexicon.SenseID // empty if it gave none
	gloss      string
	right      bool
	blunder    bool // in running text: the sense is not even of the right entry
	confidence float32
	stage      string // the method that decided, or else the status
	offered    bool   // a right sense was among the candidates
	goldGloss  string // that sense's
}

// notFound is the stage of a target that no analysed word overlaps.
const notFound = "not found"

// Run answers every record with every method, on all cores. A record that is no
// valid request is an error, which names its file and line.
func Run(ctx context.Context, knowledge *kb.KnowledgeBase, sets []*Set, options Options) (*Results, error) {
	if len(options.Methods) == 0 {
		options.Methods = []wsd.Method{wsd.Auto}
	}
	options.Methods = lists.Unique(slices.Concat(options.Methods, []wsd.Method{wsd.Baseline}))
	if !options.Running {
		var err error
		if options.Running, err = areRunning(sets); err != nil {
			return nil, err
		}
	}
	options.Raw = options.Raw || options.Running
	results := &Results{version: knowledge.Version, options: options, sets: sets}
	for _, set := range sets {
		errs := make([]error, len(set.Records))
		trials := parallel.Map(len(set.Records), func(i int) (trials []trial) {
			trials, errs[i] = try(ctx, knowledge, set, &set.Records[i], options)
			return trials
		})
		for i, err := range errs {
			if err != nil {
				return nil, set.locate(set.Records[i].Line, err)
			}
		}
		results.trials = append(results.trials, slices.Concat(trials...)...)
	}
	return results, nil
}

func try(ctx context.Context, knowledge *kb.KnowledgeBase, set *Set, record *Record, options Options) ([]trial, error) {
	request := wsd.Request{Text: record.Text, Lang: cmp.Or(options.Lang, record.Lang), Lexicon: options.Lexicon}
	blank := trial{set: set, record: record, guesses: make([]guess, len(options.Methods))}
	var trials []trial
	for i := range record.Targets {
		if t := blank; len(record.Targets[i].Gold) > 0 {
			t.Target, t.guesses = &record.Targets[i], slices.Clone(blank.guesses)
			trials = append(trials, t)
		}
		if !options.Raw {
			request.Targets = append(request.Targets, record.Targets[i].Target)
		}
	}
	var lexicon string
	for m, method := range options.Methods {
		request.Method = method
		if request.MinConfidence = options.MinConfidence; request.Method == wsd.Baseline {
			request.MinConfidence = 0
		}
		answer, err := knowledge.Disambiguate(ctx, request)
		if err != nil {
			return nil, err
		}
		if lexicon = answer.Lexicon; options.Running {
			trials = judgeRunning(trials, blank, m, answer.Words)
			continue
		}
		for _, t := range trials {
			t.guesses[m] = t.judge(t.wordAmong(answer.Words))
		}
	}
	model, err := knowledge.Model(lexicon)
	if err != nil {
		return nil, err
	}
	trainedOn := model.TrainedOn(record.Text)
	for i := range trials {
		trials[i].lexicon, trials[i].trainedOn = lexicon, trainedOn
	}
	return trials, nil
}

// wordAmong gives the word that shares most with the target's span, and of
// equals the first with its lemma; or nil, if none overlaps it.
func (t *Target) wordAmong(words []wsd.Word) (best *wsd.Word) {
	most := 0.0
	for i := range words {
		w := &words[i]
		share := float64(min(w.End, t.End)-max(w.Start, t.Start)) / float64(max(w.End, t.End)-min(w.Start, t.Start))
		if share > most || share == most && best != nil && best.Lemma != t.Lemma && w.Lemma == t.Lemma {
			best, most = w, share
		}
	}
	return best
}

func (t *Target) judge(w *wsd.Word) guess {
	if w == nil {
		return guess{stage: notFound}
	}
	g := guess{stage: string(w.Status)}
	if i := slices.IndexFunc(w.Candidates, func(c wsd.Candidate) bool { return slices.Contains(t.Gold, c.ID) }); i >= 0 {
		g.offered, g.goldGloss = true, w.Candidates[i].Gloss
	}
	if w.Sense != nil {
		g.sense, g.gloss, g.right, g.confidence = w.Sense.ID, w.Sense.Gloss, slices.Contains(t.Gold, w.Sense.ID), w.Confidence
		if w.Status != wsd.Single {
			g.stage = string(w.Method)
		}
	}
	return g
}
