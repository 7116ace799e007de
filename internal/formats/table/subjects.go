package table

import (
	"regexp"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/text/languages"
)

// A Subject is a row of one of Annif's subject lists.
type Subject struct {
	Line          int
	URI, Notation string
	Labels        map[string]string // by language
}

// subjectsTable is no table of a folder. It is known by its content, in a file that is given by itself.
var subjectsTable = &schema{name: "subjects", columns: columns("uri notation"), required: columns("uri")}

// uriPattern matches a URI, in angle brackets or not.
var uriPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:<(\pL[\w+.-]*:[^<>\t]+)>|(\pL[\w+.-]*:[^<>\s]+))$`)
})

// subjectsHeader gives the header of Annif's CSV, or the one that its TSV goes without, or nil.
func (s sheet) subjectsHeader() *header {
	if h := s.findHeader(subjectsTable); h != nil && len(h.labels) > 0 {
		return h
	}
	for i, rows := range s.open() {
		if beginsWithSubjects(rows) {
			h := parseHeader(subjectsTable, columns("uri label notation"))
			h.body = s.open()[i]
			return h
		}
	}
	return nil
}

// beginsWithSubjects reports whether each row begins with a URI, up to the first that has more.
func beginsWithSubjects(rows cursor) bool {
	for {
		switch cells, _, _ := rows.next(); {
		case cells == nil:
			return false
		case isBlank(cells) || strings.HasPrefix(cells[0], "#") || strings.HasPrefix(cells[0], "```"):
		case !uriPattern().MatchString(clean(cells[0])):
			return false
		case len(cells) > 1:
			return true
		}
	}
}

// subjects reads the sheet if it is a subject list, and reports whether it is.
func (r *reader) subjects(s sheet) bool {
	if r.opts.Subjects == nil {
		return false
	}
	h := s.subjectsHeader()
	if h == nil || h.repeated != "" {
		return false
	}
	rows := newRows(s, h, &r.src.Findings)
	var list []Subject
	lines := map[string]int{}
	for rows.next() {
		match := uriPattern().FindStringSubmatch(rows.text("uri"))
		if match == nil {
			rows.report(source.BadValue, "%q is no URI; begin the row with one like <http://example.org/c1>, and then a separator", excerpt(rows.text("uri")))
			continue
		}
		subject := Subject{Line: rows.at.Line, URI: match[1] + match[2], Notation: rows.text("notation"), Labels: map[string]string{}}
		if first, twice := lines[subject.URI]; twice {
			rows.report(source.DuplicateConcept, "%s is on line %d too; keep one of the rows", subject.URI, first)
			continue
		}
		for _, column := range rows.labels {
			if label := rows.cell(column.cell); label != "" {
				subject.Labels[column.lang] = label
			}
		}
		lines[subject.URI], list = subject.Line, append(list, subject)
	}
	rows.reportLeftOut()
	if lang := nameLanguage(list); lang != "" {
		r.src.Findings.Add(source.Assumed, source.Place{File: s.name}, "the labels are taken to be in %s, by their script; to name their language, head the columns uri, label_LANG and notation", lang)
	}
	if rows.count == 0 {
		r.src.Findings.Add(source.Empty, source.Place{File: s.name, Line: h.line}, "the subject list has a header and no rows; fill it")
	}
	if !r.src.Findings.Failed() {
		r.opts.Subjects(r.src, s.name, list)
	}
	return true
}

// nameLanguage gives the labels that have no language one for them all, so that
// "DNA" in a Japanese list is Japanese. It gives that language, if there are any.
func nameLanguage(list []Subject) (lang string) {
	const enough = 500
	var sample []string
	for i := 0; i < len(list) && len(sample) < enough; i++ {
		if label, ok := list[i].Labels[""]; ok {
			sample = append(sample, label)
		}
	}
	if len(sample) == 0 {
		return ""
	}
	lang = string(languages.Detect(strings.Join(sample, " ")))
	for _, s := range list {
		if label, ok := s.Labels[""]; ok && s.Labels[lang] == "" {
			s.Labels[lang] = label
		}
		delete(s.Labels, "")
	}
	return lang
}
