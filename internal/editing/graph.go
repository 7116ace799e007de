package editing

import (
	"context"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

// FromGraph gives a draft of what Cypher has changed in the graph of knowledge, which
// is the store's active version. It also describes the changes that it had to leave out.
func FromGraph(ctx context.Context, s store.Store, knowledge *kb.KnowledgeBase) (d Draft, skipped []string, err error) {
	changes, err := store.GraphChanges(ctx, s, knowledge)
	if err != nil {
		return d, nil, err
	}
	h := knowledge.Edits.History.Clone()
	if err := knowledge.NoteSenses(h, changes.Edits); err != nil {
		return d, nil, err
	}
	state := knowledge.Replay(h)
	for _, e := range changes.Edits {
		if _, fault := state.Apply(e, edit.Ref{Set: h.Latest() + 1, Index: len(d.Edits)}); fault != nil {
			changes.Skip(e, fault)
		} else {
			d.Edits = append(d.Edits, e)
		}
	}
	d.Seen = new(h.Latest())
	return d, changes.Skipped, nil
}
