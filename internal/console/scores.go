package console

import (
	"cmp"
	"strings"

	"github.com/imichi-dev/imichi/internal/eval"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
)

// Scores prints an evaluation's errors, if it has them, and then its tables.
func (p *Printer) Scores(r *eval.Report) {
	for _, m := range r.Errors {
		p.mistake(m)
	}
	given, methods := "the words given", methodTable
	if r.Running {
		given, methods = "running text", runningTable
	} else if r.Raw {
		given = "raw text"
	}
	p.line(bold.of(strings.Join(r.Sets, ", ")),
		plain.f(": %s targets, %s; %s in version %s", count(r.Targets), given, strings.Join(r.Lexicons, ", "), r.Version))
	p.line()
	p.table(methods(r.Methods))
	p.groups("file", r.Files)
	p.groups("part of speech", r.POS)
	p.groups("word", r.Words)
	p.stages(r.Stages)
	p.line()
	p.line(dim.of("In percent; ± reaches the farther end of the 95% interval."))
}

func methodTable(scores []eval.Score) *table {
	t := &table{right: []int{1, 2, 3, 4, 5, 6}}
	t.head("method", "precision", "recall", "F", "applicability", "recall over baseline", "calibration error")
	for _, s := range scores {
		var gain span
		if s.Method != wsd.Baseline {
			gain = plain.f("%+.1f ±%.1f", s.Gain.Value, s.Gain.High-s.Gain.Value)
		}
		t.add(cyan.of(string(s.Method)), ifAnswered(s, figure(s.Precision)), figure(s.Recall), figure(s.F), figure(s.Applicability), gain, calibration(s))
	}
	return t
}

func runningTable(scores []eval.Score) *table {
	t := &table{right: []int{1, 2, 3, 4, 5, 6, 7}}
	t.head("method", "F1", "precision", "recall", "blunders", "sure", "right when sure", "calibration error")
	for _, s := range scores {
		var rightWhenSure span
		if s.Sure.Value > 0 {
			rightWhenSure = figure(s.RightWhenSure)
		}
		t.add(cyan.of(string(s.Method)), figure(s.F), ifAnswered(s, figure(s.Precision)), figure(s.Recall),
			ifAnswered(s, figure(*s.Blunders)), ifAnswered(s, plain.f("%.1f", s.Sure.Value)), rightWhenSure, calibration(s))
	}
	return t
}

func calibration(s eval.Score) span { return ifAnswered(s, plain.f("%.1f", s.CalibrationError)) }

// ifAnswered leaves a share of the answers blank where there are none.
func ifAnswered(s eval.Score, cell span) span {
	if s.Answered == 0 {
		return span{}
	}
	return cell
}

func figure(f eval.Figure) span {
	return plain.f("%.1f %5s", f.Value, plain.f("±%.1f", max(f.High-f.Value, f.Value-f.Low)).text)
}

// groups prints each method's F by group, and the mean over the groups.
func (p *Printer) groups(title string, groups []eval.Group) {
	if len(groups) == 0 {
		return
	}
	t, names := table{right: []int{1}}, []string{"F by " + title, "targets"}
	for _, s := range groups[0].Methods {
		t.right, names = append(t.right, len(names)), append(names, string(s.Method))
	}
	t.head(names...)
	sums := make([]float64, len(groups[0].Methods))
	for _, g := range groups {
		row := []span{cyan.of(g.Name), plain.of(count(g.Methods[0].Targets))}
		for i, s := range g.Methods {
			row, sums[i] = append(row, figure(s.F)), sums[i]+s.F.Value
		}
		t.add(row...)
	}
	mean := []span{bold.of("mean of these"), {}}
	for _, sum := range sums {
		mean = append(mean, bold.f("%.1f %5s", sum/float64(len(groups)), ""))
	}
	t.add(mean...)
	p.line()
	p.table(&t)
}

func (p *Printer) stages(stages []eval.Stage) {
	if len(stages) == 0 {
		return
	}
	t := table{right: []int{2, 3, 4, 5}}
	t.head("method", "stage", "targets", "applicability", "precision", "baseline there")
	for _, s := range stages {
		var precision span
		if s.Precision != nil {
			precision = figure(*s.Precision)
		}
		t.add(cyan.of(string(s.Method)), plain.of(s.Stage), plain.of(count(s.Targets)), figure(s.Applicability), precision, figure(s.Baseline))
	}
	p.line()
	p.table(&t)
}

func (p *Printer) mistake(m eval.Mistake) {
	const context = 80 // code points either side
	text := []rune(m.Text)
	p.line(dim.f("%s:%d: ", m.File, m.Line), plain.of(string(text[max(m.Start-context, 0):m.Start])),
		bold.f("[%s]", string(text[m.Start:m.End])), plain.of(string(text[m.End:min(m.End+context, len(text))])))
	gold := lists.Map(m.Gold, func(id lexicon.SenseID) string { return string(id) })
	t := table{indent: 2}
	if len(gold) == 0 {
		t.add(green.of("right"), dim.of("no sense of its own"))
	} else {
		t.add(green.of("right"), dim.of(strings.Join(gold, " ")), plain.of(cmp.Or(m.GoldGloss, "(not among the candidates)")))
	}
	stage := m.Stage
	if m.Blunder {
		stage = "blunder: " + stage
	}
	if m.Sense == "" {
		t.add(red.of(stage))
	} else {
		t.add(red.f("%s, %.0f%%", stage, 100*m.Confidence), dim.of(string(m.Sense)), plain.of(m.Gloss))
	}
	p.table(&t)
	p.line()
}
