package labels

import (
	_ "embed"
	"strings"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
)

//go:embed derivations.tsv
var derivationsTSV string

// derivations lead from a word or an -ending to those of other parts of speech.
type derivations map[text.Lemma][]text.Lemma

func readDerivations(lang text.Lang) derivations {
	d := derivations{}
	for _, row := range tsv.Rows(derivationsTSV, 5) {
		if text.Lang(row[0]) != lang {
			continue
		}
		from := text.Lemma{Spelling: row[3], POS: must.Get(text.ParsePOS(row[1]))}
		for spelling := range strings.FieldsSeq(row[4]) {
			to := text.Lemma{Spelling: spelling, POS: must.Get(text.ParsePOS(row[2]))}
			d[from], d[to] = append(d[from], to), append(d[to], from)
		}
	}
	return d
}

// of gives the nouns and adjectives that may stand for a word in a term. Most of them are no words.
func (d derivations) of(word text.Lemma) (others []text.Lemma) {
	const shortestStem, longestEnding = 3, 7 // bytes
	s := word.Spelling
	for cut := len(s); cut >= max(len(s)-longestEnding, shortestStem); cut-- {
		for _, ending := range d[text.Lemma{Spelling: "-" + s[cut:], POS: word.POS}] {
			if ending.POS != text.Verb {
				others = append(others, text.Lemma{Spelling: s[:cut] + ending.Spelling[1:], POS: ending.POS})
			}
		}
	}
	return append(others, d[word]...)
}
