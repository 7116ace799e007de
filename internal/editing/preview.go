package editing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// How much a preview lists, so that it stays quick and can be read.
const (
	maxPenalties = 20
	maxPairs     = 20 // of concepts, whose paths are compared
)

// visible is the least shift of a penalty or a cost that is listed: pages show three decimals.
const visible = 0.0005

// A Probe is what a preview looks at, besides the draft's own concepts and the earlier corrections.
type Probe struct {
	Requests []wsd.Request `json:"requests,omitempty" maxItems:"1000" doc:"Texts whose answers to compare."`
	Paths    []Pair        `json:"paths,omitempty" maxItems:"20" doc:"Concepts whose lightest path to compare."`
	Lang     string        `json:"lang,omitempty" maxLength:"100" doc:"The language of labels. By default English."`
}

// A Pair is the ends of a path.
type Pair struct {
	From graph.Code `json:"from"`
	To   graph.Code `json:"to"`
}

// A Preview says what publishing a draft would do.
type Preview struct {
	Version wsd.Version `json:"version" doc:"The one that the draft was tried on."`
	Latest  int         `json:"latest" doc:"The id of its latest set. Publish with this as seen, to accept the conflicts that are listed."`
	Outcome
	Conflicts          []edit.Conflict       `json:"conflicts,omitempty"`
	Penalties          []PenaltyChange       `json:"penalties" nullable:"false" doc:"At most 20: relations that come or go, and then the largest shifts."`
	PenaltiesMoved     int                   `json:"penalties_moved" doc:"How many there are in all. Each penalty depends on every count."`
	Paths              []PathChange          `json:"paths" nullable:"false" doc:"Between the pairs that were asked for, and the concepts that the edits join."`
	Answers            []AnswerChange        `json:"answers" nullable:"false" doc:"In the requests."`
	Corrections        []AnswerChange        `json:"corrections" nullable:"false" doc:"In the sentences of the draft's corrections and of earlier ones."`
	CorrectionsChecked int                   `json:"corrections_checked" doc:"How many such sentences were compared. Beyond 200, those that have a word of the draft go first, and then the latest."`
	Labels             map[graph.Code]string `json:"labels" doc:"Of the concepts in penalties and paths."`
}

// A PenaltyChange is a relation's penalty before and after. One that it lacks is absent.
type PenaltyChange struct {
	Source   graph.Code         `json:"source"`
	Relation graph.RelationType `json:"relation"`
	Target   graph.Code         `json:"target"`
	Before   float64            `json:"before,omitzero"`
	After    float64            `json:"after,omitzero"`
}

// A PathChange is the lightest path between two concepts, before and after. One that they lack is absent.
type PathChange struct {
	Pair
	Before *graph.Path `json:"before,omitzero"`
	After  *graph.Path `json:"after,omitzero"`
}

// Try previews a draft over a version. Its errors are those of [Publish], but conflicts are listed.
func Try(ctx context.Context, knowledge *kb.KnowledgeBase, d Draft, probe Probe) (*Preview, error) {
	d, err := d.checked()
	if err != nil {
		return nil, err
	}
	h := knowledge.Edits.History
	conflicts := d.conflicts(knowledge.Edits)
	next, err := d.apply(ctx, knowledge, Signature{}, true)
	if fault, ok := errors.AsType[*edit.Error](err); ok && slices.ContainsFunc(conflicts, func(c edit.Conflict) bool { return c.Index == fault.Index }) {
		return nil, &ConflictError{conflicts} // which is why the edit cannot be made
	} else if err != nil {
		return nil, err
	}
	p := &Preview{Version: knowledge.Version, Latest: h.Latest(), Outcome: outcomeOf(knowledge, next), Conflicts: conflicts}
	p.Penalties, p.PenaltiesMoved = movedPenalties(knowledge.Ontology, next.Ontology)
	if p.Paths, err = movedPaths(ctx, knowledge.Ontology, next.Ontology, append(slices.Clip(probe.Paths), pairsOf(p.Changes)...)); err != nil {
		return nil, err
	}
	if p.Answers, err = changedAnswers(ctx, knowledge, next, probe.Requests); err != nil {
		return nil, err
	}
	sentences := correctedSentences(knowledge, next, p.Changes)
	if p.Corrections, err = changedAnswers(ctx, knowledge, next, sentences); err != nil {
		return nil, err
	}
	p.CorrectionsChecked = len(sentences)
	p.label(cmp.Or(probe.Lang, "en"), knowledge.Ontology, next.Ontology)
	return p, nil
}

// label fills in the labels, each from the last ontology that has the concept.
func (p *Preview) label(lang string, ontologies ...*graph.Ontology) {
	var codes []graph.Code
	for _, c := range p.Penalties {
		codes = append(codes, c.Source, c.Target)
	}
	for _, c := range p.Paths {
		codes = append(codes, c.From, c.To)
		for _, step := range slices.Concat(cmp.Or(c.Before, &graph.Path{}).Steps, cmp.Or(c.After, &graph.Path{}).Steps) {
			codes = append(codes, step.To)
		}
	}
	p.Labels = map[graph.Code]string{}
	for _, o := range ontologies {
		for _, code := range codes {
			if id, ok := o.Lookup(code); ok {
				p.Labels[code] = o.Label(id, lang)
			}
		}
	}
}
