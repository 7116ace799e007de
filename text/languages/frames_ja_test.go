package languages_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/ja"
)

var knpCases = []text.Case{"が", "を", "に", "と", "で", "から", "まで", "へ", "より"}

// TestJapaneseCaseFrames scores arcs on the Wikipedia Annotated Corpus.
//
// A triple is two bunsetsu and one of the nine cases, as written. Recall is over
// the corpus's triples whose noun depends directly on the predicate. Precision is
// over our arcs whose noun comes before the predicate: one is right if the corpus
// has that triple. Arcs out of relative clauses are scored apart, in the same way.
func TestJapaneseCaseFrames(t *testing.T) {
	var overt, relative tally
	for _, s := range readKNP(t) {
		found := map[triple]bool{}
		a := ja.Analyser.Analyse(s.text, nil)
		for _, arc := range a.Arcs {
			x := triple{s.bunsetsuAt(a.Tokens[arc.Governor].Start), s.bunsetsuAt(a.Tokens[arc.Dependent].Start), arc.Written}
			if !slices.Contains(knpCases, x.slot) || found[x] {
				continue
			}
			found[x] = true
			c := &overt
			if arc.Dependent > arc.Governor {
				c = &relative
			}
			if c.found++; slices.Contains(s.triples, x) {
				c.right++
			} else if *showErrors {
				t.Log("wrong", s.show(x))
			}
		}
		for _, x := range s.triples {
			c := &overt
			if s.heads[x.predicate] == x.noun {
				c = &relative
			} else if s.heads[x.noun] != x.predicate {
				continue
			}
			if c.wanted++; found[x] {
				c.recalled++
			} else if *showErrors {
				t.Log("missed", s.show(x))
			}
		}
	}
	t.Run("overt", func(t *testing.T) { overt.check(t, 85, 65) })
	t.Run("relative", func(t *testing.T) { relative.check(t, 50, 50) })
}

type knpSentence struct {
	text    string
	starts  []int // of each bunsetsu, in bytes
	heads   []int
	triples []triple
}

func (s knpSentence) bunsetsuAt(b int) int {
	i, _ := slices.BinarySearch(s.starts, b+1)
	return i - 1
}

func (s knpSentence) show(x triple) string {
	ends := append(slices.Clone(s.starts[1:]), len(s.text))
	part := func(i int) string { return s.text[s.starts[i]:ends[i]] }
	from, to := min(x.noun, x.predicate), max(x.noun, x.predicate, s.heads[x.noun])
	return strings.Join([]string{part(x.noun), string(x.slot), part(x.predicate), "in", s.text[s.starts[from]:ends[to]]}, " ")
}

func readKNP(t *testing.T) []knpSentence {
	var sentences []knpSentence
	for _, block := range testkit.WikipediaCorpus(t, *split) {
		sentences = append(sentences, parseKNP(block))
	}
	return sentences
}

var knpRelation = regexp.MustCompile(`<rel type="([^"]+)"[^>]* sid="([^"]+)" id="(\d+)"`)

func parseKNP(block string) knpSentence {
	var s knpSentence
	var bunsetsuOf []int // by basic phrase
	var triples []triple // whose nouns are basic phrases
	header, body, _ := strings.Cut(block, "\n")
	id := strings.TrimPrefix(strings.Fields(header)[1], "S-ID:")
	for line := range strings.Lines(body) {
		first, rest, _ := strings.Cut(line, " ")
		switch isMorpheme := !strings.ContainsAny(rest[:1], "-0123456789"); {
		case isMorpheme || first != "*" && first != "+":
			s.text += first
		case first == "*":
			head, _ := strconv.Atoi(rest[:strings.IndexAny(rest, "DPIA")])
			s.starts, s.heads = append(s.starts, len(s.text)), append(s.heads, head)
		default:
			bunsetsuOf = append(bunsetsuOf, len(s.starts)-1)
			for _, m := range knpRelation.FindAllStringSubmatch(rest, -1) {
				noun, _ := strconv.Atoi(m[3])
				if slot := (ja.Analyser).Case(m[1]); m[2] == id && slices.Contains(knpCases, slot) {
					triples = append(triples, triple{len(s.starts) - 1, noun, slot})
				}
			}
		}
	}
	for _, x := range triples {
		if x.noun = bunsetsuOf[x.noun]; x.noun != x.predicate && !slices.Contains(s.triples, x) {
			s.triples = append(s.triples, x)
		}
	}
	return s
}
