package pages

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/subjects"
)

// subjectsShown is the most subjects that are listed and marked.
const subjectsShown = 30

type subjectsPage struct {
	*visit
	Request subjects.SubjectRequest
	List    *subjects.SubjectList // nil until there is a text
	Chosen  graph.Code            // the subject whose mentions stand out
	Marks   []mark
	Rest    string // the text after the last mark
}

// A mark is a mention, with the text that leads up to it.
type mark struct {
	subjects.Mention
	Subject      *subjects.Subject
	Before, Text string
	First        bool // of the chosen subject's
}

func documentSubjects(v *visit) (any, error) {
	p := &subjectsPage{visit: v, Chosen: graph.Code(v.Param("subject"))}
	p.Request = subjects.SubjectRequest{Text: v.text(), Lexicon: v.Param("lexicon"), LabelLang: v.Lang, Limit: subjectsShown, Offsets: "byte"}
	switch {
	case v.err != nil:
		return p, v.err
	case v.fitsAddress():
		return redirect(v.Here()), nil
	case strings.TrimSpace(p.Request.Text) == "":
		return p, nil
	}
	var err error
	if p.List, err = subjects.FindShort(v.ctx, v.knowledge, p.Request); err != nil || p.List.Total == 0 {
		return p, err
	}
	if !slices.ContainsFunc(p.List.Subjects, func(s subjects.Subject) bool { return s.Code == p.Chosen }) {
		p.Chosen = p.List.Subjects[0].Code
	}
	p.divide()
	return p, nil
}

// divide cuts the text at the chosen subject's mentions, and at the whole mentions of the others that overlap none of those.
func (p *subjectsPage) divide() {
	sent := p.Request.Text
	taken := make([]bool, len(sent))
	for _, chosen := range []bool{true, false} {
		for i := range p.List.Subjects {
			s := &p.List.Subjects[i]
			for n, m := range s.Mentions {
				if span := taken[m.Start:m.End]; chosen == (s.Code == p.Chosen) && (chosen || !m.Scattered) && !slices.Contains(span, true) {
					p.Marks = append(p.Marks, mark{Mention: m, Subject: s, Text: sent[m.Start:m.End], First: chosen && n == 0})
					copy(span, slices.Repeat([]bool{true}, len(span)))
				}
			}
		}
	}
	slices.SortFunc(p.Marks, func(a, b mark) int { return a.Start - b.Start })
	end := 0
	for i := range p.Marks {
		p.Marks[i].Before, end = sent[end:p.Marks[i].Start], p.Marks[i].End
	}
	p.Rest = sent[end:]
}

// Bar gives the length of a subject's bar, as a percentage of the first's.
func (p *subjectsPage) Bar(s subjects.Subject) float64 {
	return share(float64(s.Score), float64(p.List.Subjects[0].Score))
}
