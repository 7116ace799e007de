package pages

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
	"golang.org/x/text/width"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

var functions = template.FuncMap{
	"anchor":   anchor,
	"besides":  besides,
	"clip":     clip,
	"count":    count,
	"detect":   languages.Detect,
	"fixed":    func(x any) string { return fmt.Sprintf("%.2f", x) },
	"fold":     text.Fold,
	"glossed":  glossed,
	"isWeb":    isWeb,
	"join":     strings.Join,
	"language": languageName,
	"goesBy":   methodNote,
	"meaning":  browse.Meaning,
	"next":     func(i int) int { return i + 1 },
	"percent":  func(p float32) string { return fmt.Sprintf("%.0f%%", 100*p) },
	"plural":   plural,
	"segment":  func(code graph.Code) string { return url.PathEscape(string(code)) },
}

var english = sync.OnceValue(func() *message.Printer { return message.NewPrinter(language.English) })

// count groups a number's digits. Only a count made of shares has decimals.
func count(n any) string {
	if x, ok := n.(float64); ok && x > 0 && x < 0.1 {
		return fmt.Sprintf("%.2g", x)
	}
	return english().Sprint(number.Decimal(n, number.MaxFractionDigits(2)))
}

// plural gives a number with a noun that takes -s.
func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

// share gives part as a percentage of whole, for the length of a bar.
func share(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return math.Round(part/whole*1000) / 10
}

func languageName(lang any) string {
	code := fmt.Sprint(lang)
	for _, l := range switchable {
		if l.Code == code {
			return l.Name
		}
	}
	return code
}

// glossed gives the language of a gloss or note: its lexicon's, or English.
func glossed(gloss string, lexicon text.Lang) text.Lang {
	if languages.Detect(gloss) == "en" {
		return "en"
	}
	return lexicon
}

// shortCode gives a code as it stands beside a label: of a URI only the end,
// and nothing if that is as long and opaque as a UUID.
func shortCode(code graph.Code) string {
	const longest = 12
	s := string(code)
	if strings.Contains(s, "://") {
		s = strings.TrimRight(s, "/#")
		s = s[strings.LastIndexAny(s, "/#")+1:]
	}
	if utf8.RuneCountInString(s) > longest {
		return ""
	}
	return s
}

// clip shortens s to some columns, of which a CJK character takes two.
func clip(s string, columns int) string {
	used, cut := 0, 0
	for i, r := range s {
		if used < columns {
			cut = i
		}
		used++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			used++
		}
		if used > columns {
			return s[:cut] + "…"
		}
	}
	return s
}

// methodNotes say what each method goes by, to a visitor who has not read the papers.
var methodNotes = map[wsd.Method]string{
	wsd.Fast:         "auto without the encoder",
	wsd.Auto:         "all the evidence, weighed together",
	wsd.Baseline:     "the most frequent sense",
	wsd.Example:      "the most similar example in the dictionary",
	wsd.Grammar:      "the dictionary’s notes on grammar",
	wsd.SVM:          "a classifier trained for this word",
	wsd.Shirai:       "the surest of baseline, example, grammar and svm",
	wsd.Valency:      "the kinds of noun that a verb takes",
	wsd.Pattern:      "the concepts of the words linked to it",
	wsd.Cooccurrence: "the words nearby",
	wsd.Ontology:     "paths to the concepts of linked words",
	wsd.KangLex:      "valency, pattern, cooccurrence, then baseline",
	wsd.Kang:         "as kang-lex, with ontology before baseline",
	wsd.Corrected:    "what an editor chose for this word, here or in a like sentence",
}

func methodNote(m wsd.Method) string { return methodNotes[m] }

// isWeb reports whether an IRI is one that a browser can be sent to.
func isWeb(iri string) bool {
	u, err := url.Parse(iri)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}
