package headfinal

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// A Respelling proposes the standard spelling of a stretch of a sentence. It is taken
// if the text around it then has a cheaper cut, by more than Cost.
type Respelling struct {
	text.Edit
	Cost int
	Tag  string // if set, a morpheme at the end of the stretch must have a tag that begins so
}

const (
	// trialContext is how many bytes on each side are cut with a respelling: about two words.
	trialContext = 24
	// unknownLetterCost is added in a trial for each letter of an unknown word, as the
	// dictionaries charge a long one no more than a short one.
	unknownLetterCost = 2500
)

// respell gives the edits that put a sentence in standard spelling. Of proposals
// that overlap, it takes the best.
func (s *Sheet) respell(sentence string, first int) []text.Edit {
	s.proposals = s.language.Respell(s, s.respellings.propose(s.proposals[:0], sentence), sentence, first)
	if len(s.proposals) == 0 {
		return nil
	}
	slices.SortStableFunc(s.proposals, func(a, b Respelling) int { return a.Start - b.Start })
	var edits []text.Edit
	options := s.language.Options(sentence)
	before, done := "", 0 // before is the end of sentence[:done], as respelled
	for rest := s.proposals; len(rest) > 0; {
		group, n := rest[0].Span, 1
		for ; n < len(rest) && rest[n].Start < group.End; n++ {
			group.End = max(group.End, rest[n].End)
		}
		before, done = lastBytes(before+sentence[done:group.Start], trialContext), group.Start
		end := group.End + len(firstBytes(sentence[group.End:], trialContext))
		least, best := s.trial(options, before+sentence[done:end], 0, ""), -1
		for i, p := range rest[:n] {
			head := before + sentence[done:p.Start] + p.With
			if cost := p.Cost + s.trial(options, head+sentence[p.End:end], len(head), p.Tag); cost < least {
				least, best = cost, i
			}
		}
		if best >= 0 {
			e := rest[best].Edit
			edits, before, done = append(edits, e), before+sentence[done:e.Start]+e.With, e.End
		}
		rest = rest[n:]
	}
	return edits
}

// trial gives the cost of the best cut of some text. If a tag is given, the entry
// that holds the byte before end must have it.
func (s *Sheet) trial(options lattice.Options, stretch string, end int, tag string) int {
	s.sentence = stretch
	path, _ := s.search.Best(s.Dictionary(), options, stretch, s)
	cost := s.search.Cost()
	for _, p := range path {
		entry := s.entry(p)
		if s.dictionary.Known(p.ID) {
			cost += s.costIfUnlisted(entry.At(0))
		} else {
			cost += unknownLetterCost * utf8.RuneCountInString(stretch[p.Start:p.End])
		}
		if p.Start < end && end <= p.End && !entry.hasTag(tag) {
			cost += lattice.Impossible
		}
	}
	return cost
}

// hasTag reports whether the tag of one of the entry's morphemes begins with a prefix.
func (e Entry) hasTag(prefix string) bool {
	for i := range e.Len() {
		if strings.HasPrefix(e.At(i).Tag(), prefix) {
			return true
		}
	}
	return false
}

// firstBytes gives the whole characters in the first n bytes of s.
func firstBytes(s string, n int) string {
	for n < len(s) && n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:min(n, len(s))]
}

// lastBytes gives the whole characters in the last n bytes of s.
func lastBytes(s string, n int) string {
	at := max(len(s)-n, 0)
	for at < len(s) && !utf8.RuneStart(s[at]) {
		at++
	}
	return s[at:]
}

// respellings holds the rules of a language's respellings.tsv.
type respellings struct {
	byFirst map[rune][]respellingRule // by their first letter
	isFirst [1 << 16]bool             // by the low bits of such a letter, which spares most look-ups
}

type respellingRule struct {
	written, standard string
	before, after     *regexp.Regexp
	tag               string
	cost              int
}

// newRespellings reads a respellings.tsv, whose header says what it holds. As it is
// part of the program, a fault in it is a panic.
func newRespellings(table string) *respellings {
	rules := &respellings{byFirst: map[rune][]respellingRule{}}
	compiled := map[string]*regexp.Regexp{} // many rules share their contexts, which are slow to compile
	compile := func(pattern string) *regexp.Regexp {
		if compiled[pattern] == nil {
			compiled[pattern] = regexp.MustCompile(pattern)
		}
		return compiled[pattern]
	}
	for _, f := range tsv.Rows(table, 5) {
		cost, err := strconv.Atoi(f[0])
		if err != nil {
			panic(fmt.Sprintf("respellings.tsv: %q: %v", f, err))
		}
		r := respellingRule{
			cost: cost, tag: f[3],
			before: compile("(?:" + f[1] + ")$"), after: compile("^(?:" + f[2] + ")"),
		}
		for change := range strings.FieldsSeq(text.Fold(f[4])) {
			r.written, r.standard, _ = strings.Cut(change, ">")
			first, _ := utf8.DecodeRuneInString(r.written)
			rules.byFirst[first], rules.isFirst[uint16(first)] = append(rules.byFirst[first], r), true
		}
	}
	return rules
}

// propose appends a proposal for each place in the sentence where a rule matches.
func (rules *respellings) propose(proposals []Respelling, sentence string) []Respelling {
	const seen = 9 // bytes that a rule sees on each side: three kana or syllables
	for at, letter := range sentence {
		if !rules.isFirst[uint16(letter)] {
			continue
		}
		for _, r := range rules.byFirst[letter] {
			if rest, ok := strings.CutPrefix(sentence[at:], r.written); ok &&
				r.after.MatchString(firstBytes(rest, seen)) && r.before.MatchString(lastBytes(sentence[:at], seen)) {
				edit := text.Edit{Span: text.Span{Start: at, End: at + len(r.written)}, With: r.standard}
				proposals = append(proposals, Respelling{edit, r.cost, r.tag})
			}
		}
	}
	return proposals
}
