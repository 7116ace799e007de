package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/subjects"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// carriers are sentences to put a label in, and the same for a singular. Labels take them in turn.
var carriers = [][2]string{
	{"We studied %s last year.", "We studied one %s last year."},
	{"This paper is about %s and little else.", "This paper is about the %s and little else."},
	{"The committee said that %s had been neglected.", "The committee said that each %s had been neglected."},
}

// labelsInSentences counts the preferred labels, and the singulars of plural ones, that are tagged
// as one word with their own concept. A label loses its first capital, unless its first word has another.
func (b *bench) labelsInSentences(knowledge *kb.KnowledgeBase) {
	o, singularOf := knowledge.Ontology, b.singulars()
	var tried, found [2]float64
	for id := range graph.ID(o.Len()) {
		label := strings.TrimSpace(o.LabelIn(id, "en"))
		if label == "" || o.Deprecated(id) {
			continue
		}
		if ordinaryStart.MatchString(label) {
			label = string(unicode.ToLower(rune(label[0]))) + label[1:]
		}
		for form, written := range []string{label, singularOf(label)} {
			if written == "" {
				continue
			}
			answer := must(knowledge.Disambiguate(b.ctx, wsd.Request{Text: fmt.Sprintf(carriers[int(id)%len(carriers)][form], written), Lang: text.Lang("en")}))
			if tried[form]++; slices.ContainsFunc(answer.Words, func(w wsd.Word) bool {
				return w.Surface == written && w.Sense != nil && w.Sense.Concept.Code == o.Code(id)
			}) {
				found[form]++
			}
		}
	}
	for form, what := range []string{"preferred labels", "singulars of plural labels"} {
		b.floor("Labels are tagged in a sentence", fmt.Sprintf("%s %s of UAT", grouped(int(tried[form])), what),
			quantity{100 * found[form] / tried[form], percent}, []float64{97, 95}[form])
	}
}

// ordinaryStart matches a first word that has one capital, and is too long for a symbol.
var ordinaryStart = regexp.MustCompile(`^[A-Z][a-z]{2,}\b`)

// regularPlurals undo the regular plural. The first that matches decides, and an empty singular means that the word is no plural.
var regularPlurals = []struct {
	plural   *regexp.Regexp
	singular string
}{
	{regexp.MustCompile(`(ss|us|is|ics|'s|series)$`), ""},
	{regexp.MustCompile(`ies$`), "y"},
	{regexp.MustCompile(`(ss|x|ch|sh)es$`), "$1"},
	{regexp.MustCompile(`([a-z])s$`), "$1"},
}

// singulars gives a function that makes a label's last word singular, or gives "" if that is no
// plural. It goes by WordNet's exceptions and plain rules, and so owes nothing to our analyser.
func (b *bench) singulars() func(label string) string {
	exceptions := map[string]string{}
	for line := range strings.Lines(readText(filepath.Join(b.data, "en", "wordnet-3.0", "noun.exc"))) {
		if fields := strings.Fields(line); fields[0] != fields[1] {
			exceptions[fields[0]] = fields[1]
		}
	}
	return func(label string) string {
		last := strings.LastIndexAny(label, " -") + 1
		if singular, ok := exceptions[label[last:]]; ok {
			return label[:last] + singular
		}
		for _, rule := range regularPlurals {
			if rule.plural.MatchString(label) {
				if rule.singular == "" {
					break
				}
				return rule.plural.ReplaceAllString(label, rule.singular)
			}
		}
		return ""
	}
}

// largeThesaurus times the labels of a generated thesaurus, whose terms have one to three words with Zipf frequencies.
func (b *bench) largeThesaurus() {
	const roots, vocabulary, sentences = 10, 30_000, 200
	random := rand.New(rand.NewPCG(1, 0))
	words := rand.NewZipf(random, 1.1, 20, vocabulary)
	syllables := strings.NewReplacer("0", "ba", "1", "ke", "2", "li", "3", "mo", "4", "nu", "5", "pa", "6", "re", "7", "si", "8", "to", "9", "vu")
	term := func() string {
		var parts []string
		for range 1 + random.IntN(3) {
			parts = append(parts, syllables.Replace(fmt.Sprint(100+words.Uint64()))+"n")
		}
		return strings.Join(parts, " ")
	}
	concepts := make([]graph.Concept, scaled(b, 500_000))
	for i := range concepts {
		concepts[i] = graph.Concept{Code: graph.Code(fmt.Sprint(i)), Labels: map[string]string{"en": term() + "s"}}
		if concepts[i].AltLabels = []graph.Text{{Lang: "en", Value: term()}}; i >= roots {
			concepts[i].Parents = []graph.Code{concepts[i/10-1].Code}
		}
	}
	var document strings.Builder
	for range sentences {
		fmt.Fprintf(&document, "We saw one %s near the %s last year. ", term(), term())
	}
	knowledge, input := kb.New(must(graph.New(concepts, nil, nil)), nil, nil), grouped(len(concepts))+" concepts, with two labels each"
	b.budget("Labels are ready to tag", input, timed(func() { check(knowledge.Load()) }), 0)
	index := func() { must(subjects.Find(b.ctx, knowledge, subjects.SubjectRequest{Text: document.String()})) }
	index()
	b.budget(fmt.Sprintf("Subjects of %s words, with %d terms", grouped(len(strings.Fields(document.String()))), 2*sentences), input, timed(index), 0)
}
