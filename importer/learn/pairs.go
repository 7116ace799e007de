package learn

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
)

// A Pair is two dictionary words that were seen in a relation.
type Pair struct {
	Lang                text.Lang
	Governor, Dependent string
	Case                text.Case
	Count               int
}

// A wordTable numbers the strings of pairs, which are many and alike.
type wordTable struct {
	numbers map[string]wordNo
	words   []string
}

type wordNo int32

type pairKey struct{ lang, governor, marker, dependent wordNo }

type pairCount struct {
	pairKey
	count int32
}

func (t *wordTable) number(word string) wordNo {
	n, ok := t.numbers[word]
	if !ok {
		word = strings.Clone(word) // or it would keep its passage in memory
		n, t.numbers[word], t.words = wordNo(len(t.words)), wordNo(len(t.words)), append(t.words, word)
	}
	return n
}

func (t *wordTable) pair(p Pair) pairKey {
	return pairKey{t.number(string(p.Lang)), t.number(p.Governor), t.number(string(p.Case)), t.number(p.Dependent)}
}

// spell gives the pairs, the commonest first.
func (t *wordTable) spell(counts []pairCount) []Pair {
	pairs := make([]Pair, len(counts))
	for i, p := range counts {
		pairs[i] = Pair{text.Lang(t.words[p.lang]), t.words[p.governor], t.words[p.dependent], text.Case(t.words[p.marker]), int(p.count)}
	}
	slices.SortStableFunc(pairs, func(a, b Pair) int { return b.Count - a.Count })
	return pairs
}

// keptPairs is the most pairs of one language that a relation remembers.
const keptPairs = 64

// addPair counts a pair. When a language has too many, the rarer half is forgotten,
// so memory is bounded, and a count may be too low but is never too high.
func addPair(pairs []pairCount, p pairKey) []pairCount {
	ofLang := 0
	for i := range pairs {
		if pairs[i].pairKey == p {
			pairs[i].count++
			return pairs
		}
		if pairs[i].lang == p.lang {
			ofLang++
		}
	}
	if ofLang == keptPairs {
		slices.SortStableFunc(pairs, func(a, b pairCount) int { return cmp.Compare(b.count, a.count) })
		pairs = slices.DeleteFunc(pairs, func(old pairCount) bool {
			if old.lang == p.lang {
				ofLang--
			}
			return old.lang == p.lang && ofLang < keptPairs/2
		})
	}
	return append(pairs, pairCount{p, 1})
}

// Evidence writes the first few pairs of each language as phrases.
func Evidence(pairs []Pair, perLang int) graph.Evidence {
	var shown []graph.WordPair
	taken := map[text.Lang]int{}
	for _, p := range pairs {
		if taken[p.Lang]++; taken[p.Lang] <= perLang {
			shown = append(shown, graph.WordPair{Lang: string(p.Lang), Words: p.phrase(), Count: p.Count})
		}
	}
	return graph.EvidenceOf(shown)
}

//go:embed data/phrases.tsv
var phrasesTSV string

// A wording says how a case joins two words.
type wording struct {
	usual          string
	other, endings string // the other is for a dependent that has one of the endings
}

var wordings = sync.OnceValue(func() map[slot]wording {
	table := map[slot]wording{}
	for _, row := range tsv.Rows(phrasesTSV, 5) {
		for name := range strings.SplitSeq(row[1], "|") {
			table[slot{text.Lang(row[0]), text.Case(name)}] = wording{row[2], row[3], row[4]}
		}
	}
	return table
})

// phrase joins the dictionary forms as their language does: ご飯を食べる, 밥을 먹다, eat rice.
func (p Pair) phrase() string {
	table := wordings()
	found := cmp.Or(table[slot{p.Lang, p.Case}], table[slot{lang: p.Lang}], table[slot{}])
	form := found.usual
	if last, _ := utf8.DecodeLastRuneInString(norm.NFD.String(p.Dependent)); strings.ContainsRune(found.endings, last) {
		form = found.other
	}
	return strings.NewReplacer("{governor}", p.Governor, "{case}", string(p.Case), "{dependent}", p.Dependent).Replace(form)
}
