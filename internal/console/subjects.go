package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/subjects"
	"github.com/imichi-dev/imichi/text"
)

// Subjects prints a document's subjects, a row each, with the first few ways in which it mentions them.
func (p *Printer) Subjects(r subjects.SubjectRequest, list *subjects.SubjectList) {
	const mostWordings = 4
	p.line(bold.of(r.ID), dim.f("  (%s)", list.Lexicon))
	if list.Total == 0 {
		p.line(dim.of("  it mentions no concept"))
	}
	offsets, t := text.NewOffsets(r.Text, list.Offsets), table{indent: 2, right: []int{0, 3}}
	for _, s := range list.Subjects {
		var wordings []string
		for _, m := range s.Mentions {
			start, _ := offsets.ToByte(m.Start) // the answer's offsets are within the text
			end, _ := offsets.ToByte(m.End)
			wording := strings.Join(strings.Fields(r.Text[start:end]), " ")
			if len(wordings) < mostWordings && !slices.ContainsFunc(wordings, func(old string) bool { return strings.EqualFold(old, wording) }) {
				wordings = append(wordings, wording)
			}
		}
		if s.ImpliedBy != nil {
			wordings = []string{fmt.Sprintf("implied by %s", strings.Trim(fmt.Sprint(s.ImpliedBy), "[]"))}
		}
		t.add(plain.f("%.0f%%", 100*s.Score), cyan.of(string(s.Code)), bold.of(s.Label), dim.f("%d×", len(s.Mentions)), plain.of(strings.Join(wordings, "; ")))
	}
	p.table(&t)
	if more := list.Total - len(list.Subjects); more > 0 {
		p.line(dim.f("  and %s more", count(more)))
	}
}
