package pages

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

const defaultLang = "en"

// A labelLang is a language that the labels can be switched to.
type labelLang struct{ Code, Name string }

var switchable = []labelLang{{"en", "English"}, {"ja", "日本語"}, {"ko", "한국어"}}

// A visit is one request for a page. Every page's data embeds it.
type visit struct {
	Page    string // the route, without its slash
	Root    string // the way from the page to the front page
	Lang    string // of labels
	Version wsd.Version
	Posted  bool // the parameters are in the body, so no link can repeat them
	Failure Failure
	Access  Access

	ctx       context.Context
	knowledge *kb.KnowledgeBase
	params    url.Values
	part      string
	err       error // the first parameter that could not be read

	unpublished map[graph.Code]string // the labels of concepts that only a preview has
}

// bareVisit knows only where the visitor is.
func bareVisit(r *http.Request) *visit {
	depth := max(strings.Count(r.URL.EscapedPath(), "/")-1, 0)
	return &visit{Root: "./" + strings.Repeat("../", depth), Lang: defaultLang}
}

func newVisit(r *http.Request, knowledge *kb.KnowledgeBase) *visit {
	v := bareVisit(r)
	if r.ParseForm() != nil {
		v.refuse("address", "it is cut short or wrongly encoded")
	}
	v.Page, v.Version, v.Posted = strings.TrimPrefix(r.URL.Path, "/"), knowledge.Version, r.Method == http.MethodPost
	v.ctx, v.knowledge, v.params, v.part = r.Context(), knowledge, r.Form, r.Form.Get("part")
	v.params.Del("part")
	for _, lang := range []string{string(text.Lang(v.Param("lang")).Primary()), strings.ToLower(v.Param("lang"))} { // the fuller one prevails
		if slices.Contains(knowledge.Ontology.Languages(), lang) || slices.ContainsFunc(switchable, func(l labelLang) bool { return l.Code == lang }) {
			v.Lang = lang
		}
	}
	v.params.Del("lang")
	return v
}

// Languages lists those that the labels can be switched to.
func (*visit) Languages() []labelLang { return switchable }

// Param gives a parameter as it was sent.
func (v *visit) Param(name string) string { return v.params.Get(name) }

// text gives the parameter "text". A form sends each line break as CR LF, and a page reads both as LF.
func (v *visit) text() string {
	sent := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(v.Param("text"))
	v.params.Set("text", sent)
	return sent
}

// LexiconNames lists the lexicons that a text can be answered from.
func (v *visit) LexiconNames() []string { return v.knowledge.LexiconNames() }

func (v *visit) refuse(field, message string) {
	if v.err == nil {
		v.err = &browse.Error{Field: field, Message: message}
	}
}

// read parses a parameter into place, unless it is absent or empty.
func read[T any](v *visit, name string, into *T, parse func(string) (T, error), kind string) {
	s := strings.TrimSpace(v.Param(name))
	if s == "" {
		return
	}
	if value, err := parse(s); err == nil {
		*into = value
	} else {
		v.refuse(name, "it must be "+kind)
	}
}

func (v *visit) readInt(name string, into *int) { read(v, name, into, strconv.Atoi, "a whole number") }

func (v *visit) readFloat(name string, into *float64) {
	read(v, name, into, func(s string) (float64, error) { return strconv.ParseFloat(s, 64) }, "a number")
}

func (v *visit) readBool(name string, into *bool) {
	read(v, name, into, strconv.ParseBool, "true or false")
}

func (v *visit) code() graph.Code { return graph.Code(v.Param("code")) }

// pooled reports whether the visitor asks for pooled remainders.
func (v *visit) pooled() (asked bool) {
	v.readBool("pooled", &asked)
	return asked
}

// types reads relation types as a form sends them, or with commas as the API takes them.
func (v *visit) types() (types []graph.RelationType) {
	for name := range strings.SplitSeq(strings.Join(v.params["relations"], ","), ",") {
		if name = strings.TrimSpace(name); name != "" {
			types = append(types, graph.RelationType(name))
		}
	}
	return types
}

// Link gives the URL of a page, with the labels' language and with parameters
// given as names and values in turn.
func (v *visit) Link(page string, pairs ...any) string { return v.address(page, url.Values{}, pairs) }

// Here gives this page's URL with some parameters changed. An empty value removes one.
func (v *visit) Here(pairs ...any) string { return v.address(v.Page, maps.Clone(v.params), pairs) }

// maxURL is the longest address that is given out: proxies commonly take 8 kB.
const maxURL = 6000

// fitsAddress reports whether the parameters were posted, and are short enough for a URL that can be kept and shared.
func (v *visit) fitsAddress() bool { return v.Posted && len(v.Here()) <= maxURL }

func (v *visit) address(page string, params url.Values, pairs []any) string {
	params.Set("lang", v.Lang)
	for pair := range slices.Chunk(pairs, 2) {
		params.Set(fmt.Sprint(pair[0]), fmt.Sprint(pair[1]))
	}
	maps.DeleteFunc(params, func(name string, values []string) bool {
		return values[0] == "" || name == "lang" && values[0] == defaultLang || name == "offset" && values[0] == "0"
	})
	if len(params) == 0 {
		return v.Root + page
	}
	return v.Root + page + "?" + params.Encode()
}

// SenseLink gives the URL of one sense on its word's page, or of its concept if the word is a label.
func (v *visit) SenseLink(lexicon, lemma string, id lexicon.SenseID) string {
	if v.knowledge.IsLabelLexicon(lexicon) {
		return v.Link("concept", "code", id)
	}
	return v.Link("word", "lemma", lemma) + "#" + anchor(lexicon, id)
}

// anchor names a sense within a page.
func anchor(lexicon string, id lexicon.SenseID) string {
	return url.QueryEscape(lexicon + "-" + string(id))
}

// A name is a concept as a page shows it.
type name struct {
	Code             graph.Code
	Label, Lang, URL string
	Short            string // the code as it stands beside the label; nothing if it is the end of an IRI that only repeats that
	Deprecated       bool
}

var joined = strings.NewReplacer(" ", "", "_", "", "-", "")

// Name gives a concept's label, and the language that it turns out to be in.
func (v *visit) Name(code graph.Code) name {
	o := v.knowledge.Ontology
	n := name{Code: code, Label: string(code), Short: shortCode(code), URL: v.Link("concept", "code", code)}
	id, ok := o.Lookup(code)
	if !ok {
		return n
	}
	n.Label, n.Lang = o.LabelAndLang(id, v.Lang)
	n.Deprecated = o.Deprecated(id)
	if o.HasDetails() && strings.EqualFold(joined.Replace(n.Short), joined.Replace(n.Label)) {
		n.Short = ""
	}
	return n
}
