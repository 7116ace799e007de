package importer

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A lexiconPlan is one of the lexicons that an import ends with: a volume to keep, or a lexicon to train.
type lexiconPlan struct {
	lang     text.Lang
	volume   *kb.Volume       // the stored one, as long as none of its layers has changed
	lexicon  *lexicon.Lexicon // its layers merged, to be trained
	amended  *lexicon.Lexicon // that with its edits, if it has any
	encoder  *kb.Encoder      // to train it with, or nil
	detached kb.Detached
	notes    []string
}

// holdOut takes the held-out text out of each layer, so that it does not come
// back when the layer is applied again.
func (b *build) holdOut(context.Context) error {
	if b.held == nil {
		return nil
	}
	for name, plan := range b.plans {
		var all holdout.Dropped
		for _, l := range b.stack(name) {
			if err := l.open(); err != nil {
				return err
			}
			var d holdout.Dropped
			if l.lexicon != nil {
				d = b.held.Filter(l.lexicon)
			} else {
				d = b.held.FilterRows(l.rows)
			}
			if d != (holdout.Dropped{}) {
				l.Content, l.Rows, plan.volume = nil, l.size(), nil
				all = holdout.Dropped{Examples: all.Examples + d.Examples, Passages: all.Passages + d.Passages, Raw: all.Raw + d.Raw}
			}
			l.close()
		}
		if all != (holdout.Dropped{}) {
			plan.notes = append(plan.notes, fmt.Sprintf("held out %s, %s and %s",
				source.Count(all.Examples, "example"), source.Count(all.Passages, "tagged sentence"), source.Count(all.Raw, "raw sentence")))
		}
	}
	return nil
}

// mergeLexicons applies the layers of each lexicon in which one has changed.
func (b *build) mergeLexicons(context.Context) error {
	for _, name := range slices.Sorted(maps.Keys(b.plans)) {
		if err := b.merge(name); err != nil {
			return err
		}
	}
	for _, l := range b.layers {
		for _, w := range l.warnings {
			b.src.Findings.Add(w.Code, l.place(), "%s", w.Message)
		}
	}
	return nil
}

// merge sees to a lexicon, after the one that it extends.
func (b *build) merge(name string) (err error) {
	plan, stack := b.plans[name], b.stack(name)
	if plan.lexicon != nil {
		return nil
	}
	under := b.plans[stack[0].Over]
	if under != nil {
		if err := b.merge(stack[0].Over); err != nil {
			return err
		}
		if under.volume == nil {
			plan.volume = nil
		}
	}
	if plan.detached = b.detachedIn(plan, under, stack); plan.volume != nil {
		return nil
	}
	var lex *lexicon.Lexicon
	if under != nil {
		if lex, err = under.merged(b.ontology); err != nil {
			return err
		}
	}
	for _, l := range stack {
		if lex, err = b.apply(l, lex); err != nil {
			return err
		}
	}
	plan.lexicon, plan.lang = lex, lex.Lang
	return b.warnOfOverruled(stack, lex)
}

// detachedIn gathers a lexicon's detached codes. Merging leaves out the codes
// that are repurposed at the time, and a later layer may use them for their new
// concepts, so they are not among them.
func (b *build) detachedIn(plan, under *lexiconPlan, stack []*layer) kb.Detached {
	detached := kb.Detached{}
	if under != nil {
		maps.Copy(detached, under.detached)
	}
	for _, l := range stack {
		maps.Copy(detached, l.Detached)
	}
	repurposed := detached.Repurposed(b.ontology)
	maps.DeleteFunc(detached, func(code graph.Code, _ kb.Labels) bool {
		stillInModel := plan.volume != nil && (plan.detached.Has(code) || b.lost.Has(code))
		return repurposed(code) && !stillInModel
	})
	return detached
}

// merged gives the lexicon as another may build on it.
func (plan *lexiconPlan) merged(o *graph.Ontology) (*lexicon.Lexicon, error) {
	if plan.volume == nil {
		return plan.lexicon, nil
	}
	lex, err := plan.volume.Lexicon()
	if err != nil {
		return nil, err
	}
	return lex.Without(plan.detached.Repurposed(o)), nil
}

// apply gives the lexicon with one more layer.
func (b *build) apply(l *layer, lex *lexicon.Lexicon) (*lexicon.Lexicon, error) {
	if err := l.open(); err != nil {
		return nil, err
	}
	defer l.close()
	repurposed := l.Detached.Repurposed(b.ontology)
	switch {
	case l.lexicon != nil && len(l.Detached) == 0:
		return l.lexicon, nil
	case l.lexicon != nil:
		return l.lexicon.Without(repurposed), nil
	case l.fresh:
		return l.rows.Resolve(lex, b.ontology, &b.src.Findings), nil
	}
	lex, l.Unapplied = l.rows.Reapply(lex, b.ontology, repurposed, l.place(), &b.src.Findings)
	return lex, nil
}

// warnOfOverruled reports each sense that the user has changed in a lexicon's
// own tables, such as an export, and that stored additions change back.
func (b *build) warnOfOverruled(stack []*layer, merged *lexicon.Lexicon) error {
	lowest, old := stack[0], stack[0].replaces
	if lowest.Kind != kb.Tables || old == nil || old.Kind == kb.Extension || !slices.ContainsFunc(stack[1:], func(l *layer) bool { return !l.fresh }) {
		return nil
	}
	if err := old.open(); err != nil {
		return err
	}
	defer old.close()
	before := sensesByKey(old.lexicon)
	for i, s := range lowest.lexicon.Senses { // additions leave each sense in its place
		was, is := before[senseKey{s.Lemma, s.ID}], &merged.Senses[i]
		for _, value := range []func(*lexicon.Sense) any{
			func(s *lexicon.Sense) any { return s.Gloss },
			func(s *lexicon.Sense) any { return append([]graph.Code{}, s.Concepts...) },
		} {
			if stated := value(&s); !reflect.DeepEqual(stated, value(is)) && (was == nil || !reflect.DeepEqual(stated, value(was))) {
				b.src.Findings.Add(source.Overruled, lowest.place(), "sense %s of %s has %q in the source, but additions give it %q; change or remove that layer", s.ID, s.Lemma, stated, value(is))
			}
		}
	}
	return nil
}

// volumeNamed gives a version's volume of that name, or nil. So does a nil version.
func volumeNamed(knowledge *kb.KnowledgeBase, name string) *kb.Volume {
	if knowledge == nil {
		return nil
	}
	if i := slices.IndexFunc(knowledge.Volumes, func(v *kb.Volume) bool { return v.Name == name }); i >= 0 {
		return knowledge.Volumes[i]
	}
	return nil
}
