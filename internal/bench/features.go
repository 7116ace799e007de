package main

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// A feature is something that a server does with some sentences.
type feature struct {
	name    string
	request func(lang text.Lang, sentences []string) (route string, body []byte)
}

var timedFeatures = []feature{
	{"Plain text", func(lang text.Lang, sentences []string) (string, []byte) {
		return disambiguation(wsd.Request{Lang: lang, Text: strings.Join(sentences, "\n")})
	}},
	{"HTML", func(lang text.Lang, sentences []string) (string, []byte) {
		var page strings.Builder
		for _, s := range sentences {
			fmt.Fprintf(&page, "<p><i>%s</i></p>", html.EscapeString(s))
		}
		return disambiguation(wsd.Request{Lang: lang, Text: page.String(), Format: "html"})
	}},
	{"Equivalents in both other languages", func(lang text.Lang, sentences []string) (string, []byte) {
		return disambiguation(wsd.Request{Lang: lang, Text: strings.Join(sentences, "\n"), Equivalents: otherLanguages(lang)})
	}},
	{"Subjects", func(lang text.Lang, sentences []string) (string, []byte) {
		return "/v1/subjects", must(json.Marshal(map[string]any{"lang": lang, "text": strings.Join(sentences, "\n")}))
	}},
	{"The queue", func(_ text.Lang, sentences []string) (string, []byte) {
		form := url.Values{"text": {strings.Join(sentences, "\n")}}.Encode()
		if len(sentences) == 1 { // where a short form is redirected to
			return "/queue?" + form, nil
		}
		return "/queue", []byte(form)
	}},
}

func disambiguation(r wsd.Request) (route string, body []byte) {
	r.MaxCandidates = new(0)
	return "/v1/disambiguate", must(json.Marshal(r))
}

func otherLanguages(lang text.Lang) []text.Lang {
	return slices.DeleteFunc(slices.Clone(languages.All()), func(other text.Lang) bool { return other == lang })
}

// features times each feature on a sentence and on a long text, and gives the slowest language's figure.
func (b *bench) features() {
	const long, prompt, patience = 50_000, 0.1, 2 // characters, and seconds
	short, texts := map[text.Lang][]string{}, map[text.Lang][]string{}
	for _, lang := range languages.All() {
		length := 0
		for _, s := range b.sentences(lang) {
			if length += utf8.RuneCountInString(s); length <= long {
				texts[lang] = append(texts[lang], s)
			}
		}
		short[lang] = []string{longest(texts[lang][:20])}
	}
	slowest := func(work, input string, limit float64, measure func(text.Lang) quantity) {
		worst, in := quantity{}, text.Lang("")
		for _, lang := range languages.All() {
			if took := measure(lang); took.value > worst.value {
				worst, in = took, lang
			}
		}
		b.budget(work, input+", "+string(in), worst, limit)
	}
	measure := func(store copied) {
		s := b.serve(store.location, runtime.NumCPU(), "--edit")
		defer s.stop()
		for _, f := range timedFeatures {
			ask := func(lang text.Lang, sentences []string) quantity {
				c, method := s.connect(), http.MethodPost
				defer c.Close()
				route, body := f.request(lang, sentences)
				if body == nil {
					method = http.MethodGet
				}
				return b.typicalTime(func() { c.call(method, route, body, io.Discard) })
			}
			work := f.name + ", served from " + store.kind
			slowest(work, "A sentence", prompt, func(lang text.Lang) quantity { return ask(lang, short[lang]) })
			slowest(work, grouped(long)+" characters", patience, func(lang text.Lang) quantity { return ask(lang, texts[lang]) })
		}
		run := func(lang text.Lang, args ...string) quantity {
			return b.typicalRun(append(args, "--store", store.location, "--lang", string(lang))...).time
		}
		slowest("`tag --equivalents`, whole process, from "+store.kind, "A sentence", 0, func(lang text.Lang) quantity {
			others := otherLanguages(lang)
			return run(lang, "tag", "--equivalents", string(others[0]+","+others[1]), short[lang][0])
		})
		slowest("`subjects`, whole process, from "+store.kind, "A sentence", 0, func(lang text.Lang) quantity {
			return run(lang, "subjects", b.writeLines(short[lang]))
		})
	}
	for _, store := range b.copies("Features") {
		measure(store)
	}
}

func longest(sentences []string) string {
	return slices.MaxFunc(sentences, func(x, y string) int { return len(x) - len(y) })
}
