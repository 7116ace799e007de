package importer

import (
	"cmp"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
)

// A CorrectionChange is a span that edits correct in only one version, or to other answers.
// Its values are a sense's id, "name" or "no-word".
type CorrectionChange struct {
	Lexicon string `json:"lexicon"`
	Text    string `json:"text"`
	Surface string `json:"surface"`
	Change[string]
}

func diffCorrections(before, after *kb.KnowledgeBase) []CorrectionChange {
	type place struct {
		lexicon, text string
		start, end    int
	}
	answers := func(state *edit.State) map[place]*string {
		all := map[place]*string{}
		for _, ref := range state.Standing {
			if e := &state.History.Record(ref).Edit; e.Op == edit.Correct {
				span := e.Span()
				all[place{e.Lexicon, e.Text, span.Start, span.End}] = new(cmp.Or(string(e.Sense), string(e.As)))
			}
		}
		return all
	}
	changes := []CorrectionChange{}
	for _, p := range pairs(answers(before.Edits), answers(after.Edits), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.lexicon, b.lexicon), cmp.Compare(a.text, b.text), a.start-b.start, a.end-b.end)
	}) {
		if p.before == nil || p.after == nil || *p.before != *p.after {
			changes = append(changes, CorrectionChange{p.key.lexicon, p.key.text, p.key.text[p.key.start:p.key.end], change(p.before, p.after)})
		}
	}
	return changes
}
