package edit

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// The limits on an edit.
const (
	// MaxName bounds a code, a label, a word or an author, in bytes. Neo4j indexes no key beyond 8 kB.
	MaxName = 1000
	// MaxText bounds a gloss, a definition, a corrected sentence or a message, in bytes.
	MaxText = 10_000
	// MaxList bounds a list of parents, concepts or labels.
	MaxList = 100
	// MinCount and MaxCount keep every ratio of counts within what can be weighed.
	MinCount = 1e-9
	MaxCount = 1e12
)

var languageTag = regexp.MustCompile(`^[a-z]{2,3}(-[a-z0-9]{1,8})*$`)

// Checked gives the edit in the form that is kept, or its first fault, as far
// as that shows without a knowledge base.
func (e Edit) Checked() (Edit, *Error) {
	if err := e.checkFields(); err != nil {
		return e, err
	}
	e.tidy()
	if err := e.checkFields(); err != nil { // a field may have held only spaces
		return e, err
	}
	if err := cmp.Or(e.checkTexts(), e.checkLists(), e.checkValues()); err != nil {
		return e, err
	}
	if e.Op == AddSense && e.Sense == "" { // made from the content, so that a preview gives the id that publishing will
		e.Sense = lexicon.SenseID(fmt.Sprintf("added-%.4x", sha256.Sum256(fmt.Appendf(nil, "%q%q%q", e.Lemma, e.POS, e.Gloss))))
	}
	return e, nil
}

// checkFields compares the fields that are set with those of the op.
func (e *Edit) checkFields() *Error {
	i := slices.IndexFunc(forms, func(f form) bool { return f.op == e.Op })
	if i < 0 {
		return fault("op", "it must be one of %s", join(Ops()))
	}
	f := forms[i]
	for field, value := range reflect.ValueOf(e).Elem().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch required := slices.Contains(f.required, name); {
		case required && value.IsZero():
			return fault(name, "it is missing; %s needs %s", e.Op, join(f.required))
		case !required && !value.IsZero() && name != "op" && !slices.Contains(f.optional, name):
			return fault(name, "%s takes only %s", e.Op, join(slices.Concat(f.required, f.optional)))
		}
	}
	return nil
}

// tidy composes and trims text as an import does. A corrected sentence stays as
// it is, since offsets index it.
func (e *Edit) tidy() {
	clean := func(s string) string { return norm.NFC.String(strings.TrimSpace(s)) }
	e.Lang, e.Lemma, e.Reading, e.Gloss = strings.ToLower(e.Lang), clean(e.Lemma), clean(e.Reading), clean(e.Gloss)
	if e.Op != Correct {
		e.Text = clean(e.Text)
	}
	if e.Kind == Preferred {
		e.Kind = ""
	}
	if given := e.Labels; given != nil {
		e.Labels = map[string]string{}
		for _, lang := range slices.Sorted(maps.Keys(given)) {
			e.Labels[strings.ToLower(lang)] = clean(given[lang])
		}
	}
}

// plainLanguage gives ja for a tag such as ja-jp, as an import does, if that is a language
// that can be analysed. A concept that has a label under the whole tag keeps the two apart.
func plainLanguage(tag string, c *graph.Concept) string {
	base, region, _ := strings.Cut(tag, "-")
	if _, err := language.ParseRegion(region); err != nil || c.Labels[tag] != "" || !slices.Contains(languages.All(), text.Lang(base)) {
		return tag
	}
	return base
}

// CheckName finds the fault of a short text that must fit on one line.
func CheckName(field, value string) *Error {
	if strings.ContainsAny(value, "\t\r\n") || value != strings.TrimSpace(value) {
		return fault(field, "it must be one line, with no tab, and no space at either end")
	}
	return checkString(field, value, MaxName)
}

// CheckText finds the fault of a text that may have several lines.
func CheckText(field, value string) *Error { return checkString(field, value, MaxText) }

func checkString(field, value string, limit int) *Error {
	// XML, and so xlsx and GraphML, can hold none of these.
	unwritable := func(r rune) bool {
		return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n", r) || r == 0xFFFE || r == 0xFFFF
	}
	switch {
	case len(value) > limit:
		return fault(field, "it has %d bytes, and the limit is %d", len(value), limit)
	case !utf8.ValidString(value):
		return fault(field, "it is not UTF-8")
	case strings.ContainsFunc(value, unwritable):
		return fault(field, "it has a control character")
	}
	return nil
}

func (e *Edit) checkTexts() *Error {
	checkText := CheckText
	if e.Op == Label || e.Op == Unlabel {
		checkText = CheckName
	}
	return cmp.Or(
		CheckName("concept", string(e.Concept)), CheckName("into", string(e.Into)), CheckName("replacement", string(e.Replacement)),
		CheckName("source", string(e.Source)), CheckName("relation", string(e.Relation)), CheckName("target", string(e.Target)),
		CheckName("lexicon", e.Lexicon), CheckName("sense", string(e.Sense)), CheckName("lemma", e.Lemma), CheckName("reading", e.Reading),
		CheckName("lang", e.Lang), CheckText("gloss", e.Gloss), checkText("text", e.Text),
	)
}

func (e *Edit) checkLists() *Error {
	if e.Labels != nil && (len(e.Labels) == 0 || len(e.Labels) > MaxList) {
		return fault("labels", "there must be from 1 to %d", MaxList)
	}
	for _, lang := range slices.Sorted(maps.Keys(e.Labels)) {
		if !languageTag.MatchString(lang) || e.Labels[lang] == "" {
			return fault("labels", `each must be a language tag with a label, as in {"en": "river"}`)
		}
		if err := cmp.Or(CheckName("labels", lang), CheckName("labels", e.Labels[lang])); err != nil {
			return err
		}
	}
	return cmp.Or(checkCodes("parents", e.Parents), checkCodes("concepts", e.Concepts))
}

func checkCodes(field string, codes []graph.Code) *Error {
	if len(codes) > MaxList {
		return fault(field, "there are %d, and the limit is %d", len(codes), MaxList)
	}
	for i, code := range codes {
		if code == "" || slices.Index(codes, code) < i {
			return fault(item(field, i), "it is empty, or given twice")
		}
		if err := CheckName(item(field, i), string(code)); err != nil {
			return err
		}
	}
	return nil
}

func item(field string, i int) string { return fmt.Sprintf("%s[%d]", field, i) }

func (e *Edit) checkValues() *Error {
	pos, _ := text.ParsePOS(e.POS)
	switch {
	case e.Lang != "" && !languageTag.MatchString(e.Lang):
		return fault("lang", "it must be a language tag, such as en")
	case !slices.Contains([]LabelKind{"", Alternative, Hidden}, e.Kind):
		return fault("kind", "it must be %s, %s or %s", Preferred, Alternative, Hidden)
	case e.Lemma != "" && text.IsBlank(e.Lemma):
		return fault("lemma", "it has no visible character")
	case e.POS != "" && !pos.IsContent():
		return fault("pos", "it must be one of %s", text.AllContent.List())
	case e.Relation == graph.IsA && e.Count != 0:
		return fault("count", "is-a has none")
	case e.Op == Relate && e.Relation != graph.IsA && !(MinCount <= e.Count && e.Count <= MaxCount):
		return fault("count", "it must be a number from %g to %g", MinCount, MaxCount)
	case e.Op != Correct:
		return nil
	case (e.Sense == "" && e.Concept == "") == (e.As == ""), e.Sense != "" && e.Concept != "":
		return fault("sense", "give either sense or as, or in a lexicon of labels concept")
	case !slices.Contains([]Senseless{"", AsName, AsNoWord}, e.As):
		return fault("as", "it must be %s or %s", AsName, AsNoWord)
	}
	_, err := e.span()
	return err
}

func (e *Edit) span() (span text.Span, _ *Error) {
	unit, err := text.ParseUnit(string(e.Offsets))
	if err != nil {
		return span, fault("offsets", "%v", err)
	}
	offsets := text.NewOffsets(e.Text, unit)
	if span.Start, err = offsets.ToByte(*e.Start); err != nil {
		return text.Span{}, fault("start", "%v", err)
	}
	if span.End, err = offsets.ToByte(*e.End); err != nil {
		return text.Span{}, fault("end", "%v", err)
	}
	if span.End <= span.Start {
		return text.Span{}, fault("end", "it must be greater than start")
	}
	if text.IsBlank(e.Text[span.Start:span.End]) {
		return text.Span{}, fault("start", "the span has only spaces")
	}
	return span, nil
}

// join lists names for a message.
func join[S ~string](names []S) string {
	return strings.Join(lists.Map(names, func(name S) string { return string(name) }), ", ")
}
