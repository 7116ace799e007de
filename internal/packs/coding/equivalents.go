package coding

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// maxEquivalents bounds the equivalents of one sense that vote.
const maxEquivalents = 6

// A translator reads English equivalents with WordNet.
type translator struct {
	*knowledge
	db    *wordnet.Database
	filed filings
	about map[*wordnet.Synset][]string // the stems of its words, definition and hypernyms, sorted
}

func newTranslator(db *wordnet.Database, filed filings) *translator {
	t := &translator{tables(), db, filed, make(map[*wordnet.Synset][]string, len(filed))}
	for s := range filed {
		stems := t.stems(nil, s.Definition)
		for _, near := range append([]*wordnet.Synset{s}, s.Hypernyms...) {
			for _, w := range near.Words {
				stems = t.stems(stems, w.Lemma)
			}
		}
		slices.Sort(stems)
		t.about[s] = stems
	}
	return t
}

// stems appends the first letters of each content word, which is enough to
// match "decide" with "decided".
func (t *translator) stems(to []string, phrase string) []string {
	for word := range strings.FieldsFuncSeq(strings.ToLower(phrase), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) > 2 && !t.filler[word] && !t.boundary[word] && !t.light[word] {
			word = strings.TrimSuffix(word, "s")
			to = lists.AppendNew(to, word[:min(len(word), 5)])
		}
	}
	return to
}

// A context is what tells the senses of an equivalent apart.
type context struct {
	stems []string     // of all the English that is said of the sense
	hints []wordnet.ID // the synsets that its word is known to have
}

// ballots gives a ballot for each equivalent that WordNet has, wholly or in
// part, and for the head of the explanation, which may be empty.
func (t *translator) ballots(s *lexicon.Sense, explanation string, hints []wordnet.ID) (ballots []ballot) {
	equivalents := s.Translations[:min(len(s.Translations), maxEquivalents)]
	context := context{t.stems(nil, strings.Join(s.Translations, " ")+" "+explanation), hints}
	for _, r := range t.read(withoutPreamble(explanation), s.POS.Content()) {
		ballots = append(ballots, ballot{t.weigh(r.senses, context, ""), r.weight, byHeadWord})
	}
	for i, equivalent := range equivalents {
		for _, r := range t.read(equivalent, s.POS.Content()) {
			if isTitle(equivalent) && r.weight < 1 {
				r.weight /= 3
			}
			if votes := t.weigh(r.senses, context, equivalent); len(votes) > 0 {
				ballots = append(ballots, ballot{votes, r.weight / float32(math.Pow(float64(i+1), 0.4)), byEquivalents})
			}
		}
	}
	// A remark may say what kind of thing is meant: "semla (Swedish pastry)".
	for _, remark := range remarks(equivalents) {
		if words := phraseWords(remark); s.POS.Has(text.Noun) && len(words) > 0 && !t.aside[words[0]] && !t.boundary[words[0]] {
			head := t.nominal(words, text.Noun.Set())[0]
			ballots = append(ballots, ballot{t.weigh(head.senses, context, remark), 0.7 * head.weight, byEquivalents})
		}
	}
	return ballots
}

// isTitle reports whether an equivalent is a name that a remark explains, as in
// "Dead Calm (novel)". Its own words then say little.
func isTitle(equivalent string) bool {
	name, _, explained := strings.Cut(equivalent, " (")
	last := name[strings.LastIndex(name, " ")+1:]
	return explained && last != "" && unicode.IsUpper([]rune(last)[0])
}

// withoutPreamble drops the subject that an explanation may name first, as in
// "For snow to fall".
func withoutPreamble(explanation string) string {
	if i := strings.Index(explanation, " to "); i >= 0 && strings.HasPrefix(explanation, "For ") {
		return explanation[i+1:]
	}
	return explanation
}

// weigh shares a vote among a word's senses: by their frequency, and by how
// well each agrees with the context.
func (t *translator) weigh(senses []*wordnet.Word, context context, written string) (votes shares) {
	var own []string
	if len(senses) > 0 {
		own = t.stems(nil, senses[0].Lemma)
	}
	for _, w := range senses {
		f, ok := t.filed[w.Synset]
		if !ok {
			continue
		}
		part := math.Pow(float64(w.Count)+1, 0.6) / math.Sqrt(float64(w.Number))
		if !isCommon(w) && !strings.Contains(written, w.Lemma) {
			part /= 10 // a name, where the dictionary has a common word
		}
		for _, stem := range context.stems {
			if _, found := slices.BinarySearch(t.about[w.Synset], stem); found && !slices.Contains(own, stem) {
				part *= 3
			}
		}
		if slices.Contains(context.hints, w.Synset.ID) {
			part *= 30
		}
		votes = votes.add(f.concept, float32(part))
	}
	return votes.top()
}
