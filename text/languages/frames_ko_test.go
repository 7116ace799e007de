package languages_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/internal/formats/conllu"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/ko"
)

// TestKoreanCaseFrames scores arcs on UD Korean GSD and Kaist.
//
// A triple is two phrases and a case. A phrase is a word with those that UD
// hangs on it as flat, compound, appos, fixed, case, aux or cop, or as a
// coordinated noun. The treebank has a triple where a phrase that ends in a case
// particle depends on a predicate, the case being the particle's; or one that
// ends in 은, 는, 도 or 만 does so as subject, object or dislocated, the last
// being read as subject. Precision is over our arcs whose noun comes before the
// predicate, less genitives, modifiers and compounds. UD gives a subject that
// coordinated predicates share to the first; any of them counts for a topic.
func TestKoreanCaseFrames(t *testing.T) {
	for _, treebank := range []string{"gsd", "kaist"} {
		t.Run(treebank, func(t *testing.T) {
			files, _ := filepath.Glob(testkit.Data(t, "ko/ud-"+treebank, "*-"+*split+"*.conllu.gz"))
			if len(files) == 0 {
				t.Skipf("no %s split", *split)
			}
			var c tally
			for s, err := range conllu.Read(openGzip(t, files[0])) {
				if err != nil {
					t.Fatal(err)
				}
				tree(s).score(t, &c)
			}
			c.check(t, 80, 60)
		})
	}
}

// A tree is a sentence whose words are counted from 0.
type tree conllu.Sentence

func (s tree) score(t *testing.T, c *tally) {
	wanted, topics := s.triples()
	wordAt := s.wordAt()
	found := map[triple]bool{}
	a := ko.Analyser.Analyse(s.Text, nil)
	for _, arc := range a.Arcs {
		if arc.Dependent > arc.Governor || slices.Contains([]text.Case{"의", text.Modifier, text.Compound}, arc.Written) {
			continue
		}
		x := triple{s.phrase(wordAt[a.Tokens[arc.Governor].Start]), s.phrase(wordAt[a.Tokens[arc.Dependent].Start]), arc.Written}
		if w := s.Words[x.predicate]; topics[x.noun] && w.Deprel == "conj" && !slices.Contains(wanted, x) {
			x.predicate = s.phrase(w.Head - 1)
		}
		if found[x] {
			continue
		}
		found[x] = true
		if c.found++; slices.Contains(wanted, x) {
			c.right++
		} else if *showErrors {
			t.Log("wrong", s.show(x))
		}
	}
	for _, x := range wanted {
		if c.wanted++; found[x] {
			c.recalled++
		} else if *showErrors {
			t.Log("missed", s.show(x))
		}
	}
}

func (s tree) triples() (triples []triple, topics map[int]bool) {
	topics = map[int]bool{}
	for i := range s.Words {
		noun := s.phrase(i)
		if s.Words[noun].Head == 0 {
			continue
		}
		x := triple{s.phrase(s.Words[noun].Head - 1), noun, ""}
		particle, topic := s.particle(i)
		switch role, _, _ := strings.Cut(s.Words[noun].Deprel, ":"); {
		case particle != "":
			x.slot = ko.Analyser.Case(particle)
		case topic && role == "obj":
			x.slot, topics[noun] = "를", true
		case topic && (role == "nsubj" || role == "csubj" || role == "dislocated"):
			x.slot, topics[noun] = "이", true
		}
		if x.slot != "" && s.hasPredicate(x.predicate) && !slices.Contains(triples, x) {
			triples = append(triples, x)
		}
	}
	return triples, topics
}

// particle gives the last case particle of a word, and whether it has a topic marker.
func (s tree) particle(i int) (particle string, topic bool) {
	lemmas, tags := strings.Split(s.Words[i].Lemma, "+"), strings.Split(s.Words[i].XPOS, "+")
	if _, original, ok := strings.Cut(s.Words[i].Misc, "OrigLemma="); ok {
		original, _, _ = strings.Cut(original, "|")
		lemmas = strings.Split(original, "+")
	}
	for k := range min(len(lemmas), len(tags)) {
		switch tag, lemma := tags[k], lemmas[k]; {
		case slices.Contains([]string{"JKS", "JKC", "JKO", "JKB", "jcs", "jcc", "jco", "jca", "jct"}, tag):
			particle = lemma
		case tag == "JKG" || tag == "jcm":
			particle = ""
		case strings.HasPrefix(strings.ToLower(tag), "jx") && particle == "" && (lemma == "부터" || lemma == "까지"):
			particle = lemma
		case strings.HasPrefix(strings.ToLower(tag), "jx"):
			topic = topic || slices.Contains([]string{"은", "는", "ㄴ", "도", "만"}, lemma)
		}
	}
	return particle, topic
}

func (s tree) isPredicate(i int) bool {
	return slices.ContainsFunc(strings.Split(s.Words[i].XPOS, "+"), func(tag string) bool {
		return strings.ContainsAny(tag[:min(1, len(tag))], "VEpe") || tag == "jp"
	})
}

func (s tree) hasPredicate(phrase int) bool {
	for i := range s.Words {
		if s.phrase(i) == phrase && s.isPredicate(i) {
			return true
		}
	}
	return false
}

// phrase gives the word that heads the phrase of word i.
func (s tree) phrase(i int) int {
	for {
		w := s.Words[i]
		inside := slices.Contains([]string{"flat", "compound", "appos", "fixed", "case", "aux", "cop"}, w.Deprel)
		if !inside && (w.Deprel != "conj" || s.isPredicate(w.Head-1)) {
			return i
		}
		i = w.Head - 1
	}
}

// wordAt gives the word of each byte of the text.
func (s tree) wordAt() []int {
	var words []int
	for i, w := range s.Words {
		length := strings.Index(s.Text[len(words):], w.Form) + len(w.Form)
		words = append(words, slices.Repeat([]int{i}, length)...)
	}
	return words
}

func (s tree) show(x triple) string {
	noun := s.Words[x.noun]
	shown := []string{noun.Form, string(x.slot), s.Words[x.predicate].Form, "in"}
	for _, w := range s.Words[min(x.noun, x.predicate):max(x.noun+1, x.predicate+1, noun.Head)] {
		shown = append(shown, w.Form)
	}
	return strings.Join(append(shown, "("+noun.Deprel, s.Words[max(noun.Head-1, 0)].Form+")"), " ")
}
