package lmf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

var partsOfSpeech = map[string]text.POS{"n": text.Noun, "v": text.Verb, "a": text.Adj, "s": text.Adj, "r": text.Adv}

// unknownPOS holds the marks of phrases, and of words that were not classed.
var unknownPOS = []string{"z", "u", ""}

// suffixMark finds the plus sign that the Open Multilingual Wordnet puts before a suffix, as in 愛好+する.
var suffixMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([^+\s])\+([\p{Hiragana}\p{Han}\p{Hangul}])`)
})

func (f form) spelling() string {
	written := source.Clean(f.Written)
	if !strings.Contains(written, "+") {
		return written
	}
	return suffixMark().ReplaceAllString(written, "$1$2")
}

// lexicon gives the wordnet's senses, under their synsets' concepts. If the file
// is coded, the senses that have none are counted.
func (w *wordnet) lexicon(f *file, coded bool) *source.Lexicon {
	a := w.attributes
	l := &source.Lexicon{Place: w.Place, Name: cmp.Or(a["id"], string(w.lang())), Lang: w.lang(), Title: a["label"]}
	l.Credits = []lexicon.Credit{{Source: cmp.Or(l.Title, l.Name), Holder: a["publisher"], Licence: a["license"], URL: a["url"]}}
	entries := slices.DeleteFunc(slices.Clone(w.entries), func(e entry) bool { return len(e.Senses) == 0 || e.Lemma.spelling() == "" })
	if n := len(w.entries) - len(entries); n > 0 {
		f.left["entries with no lemma or no sense"] += n
	}
	targets, frames := linkTargets(entries, f), indexFrames(w.frames)
	for _, e := range entries {
		for _, s := range inOrder(e.Senses) {
			sense := e.sense(s, frames)
			for _, r := range s.Relations {
				if !link(&sense, lexicon.Related, targets[r.Target]) {
					f.left["sense relations leading out of the lexicon"]++
				}
			}
			if set := f.synsets[s.Synset]; set != nil {
				set.describe(&sense, l.Lang, targets)
			}
			if coded && sense.Concepts == nil {
				f.left["concepts of senses whose synset is joined to none"]++
			}
			l.Senses = append(l.Senses, source.Sense{Place: e.Place, Sense: sense, AnyPOS: slices.Contains(unknownPOS, e.Lemma.POS)})
		}
	}
	return l
}

// linkTargets gives the sense that a link leads to by naming a sense, a synset
// or a concept. For the last two, the first sense stands.
func linkTargets(entries []entry, f *file) map[string]lexicon.SenseID {
	targets := map[string]lexicon.SenseID{}
	for _, e := range entries {
		for _, s := range e.Senses {
			id := lexicon.SenseID(s.ID)
			targets[s.ID], targets[s.Synset] = id, cmp.Or(targets[s.Synset], id)
			if set := f.synsets[s.Synset]; set != nil && set.concept != nil {
				targets[string(set.concept.Code)] = cmp.Or(targets[string(set.concept.Code)], id)
			}
		}
	}
	return targets
}

// inOrder sorts the senses that have a number among themselves. The others keep their places.
func inOrder(senses []sense) []sense {
	numbered := slices.DeleteFunc(slices.Clone(senses), func(s sense) bool { return s.Order == 0 })
	slices.SortStableFunc(numbered, func(a, b sense) int { return cmp.Compare(a.Order, b.Order) })
	for i := range senses {
		if senses[i].Order != 0 {
			senses[i], numbered = numbered[0], numbered[1:]
		}
	}
	return senses
}

// A frameIndex gives the texts of frames by their own ids, and by those of the senses that they list.
type frameIndex map[string][]string

func indexFrames(frames []frame) frameIndex {
	index := frameIndex{}
	for _, f := range frames {
		for _, id := range strings.Fields(f.ID + " " + f.Senses) {
			index[id] = append(index[id], source.Clean(f.Text))
		}
	}
	return index
}

func (e entry) sense(s sense, shared frameIndex) lexicon.Sense {
	sense := lexicon.Sense{
		ID: lexicon.SenseID(s.ID), Lemma: e.Lemma.spelling(), POS: partsOfSpeech[e.Lemma.POS].Set(),
		Entry: e.ID, Synset: s.Synset, Examples: examples(s.Examples),
	}
	if len(e.Lemma.Pronunciations) > 0 {
		sense.Reading = source.Clean(e.Lemma.Pronunciations[0])
	}
	for _, f := range e.Forms {
		if variant := f.spelling(); variant != "" {
			sense.Variants = append(sense.Variants, variant)
		}
	}
	for _, count := range s.Counts {
		sense.Frequency += float64(count)
	}
	for _, f := range e.Frames {
		if f.Senses == "" && s.Frames == "" { // it is for the whole entry
			sense.Notes = append(sense.Notes, source.Clean(f.Text))
		}
	}
	for _, frames := range []frameIndex{indexFrames(e.Frames), shared} {
		for _, id := range strings.Fields(s.ID + " " + s.Frames) {
			sense.Notes = lists.AppendNew(sense.Notes, frames[id]...)
		}
	}
	return sense
}

func (s *synset) gloss() string { return source.Clean(strings.Join(s.Definitions, "; ")) }

// describe gives a sense what its synset says of all its members, and what the synset's concept adds.
func (s *synset) describe(sense *lexicon.Sense, lang text.Lang, targets map[string]lexicon.SenseID) {
	sense.Gloss = s.gloss()
	sense.Examples = append(sense.Examples, examples(s.Examples)...)
	for _, r := range s.Relations {
		if c := counterparts()[r.Type]; c.kind == graph.IsA && !c.reversed {
			link(sense, lexicon.Hypernym, targets[r.Target])
		} else if c.kind != graph.IsA {
			link(sense, lexicon.Related, targets[r.Target])
		}
	}
	if c := s.concept; c != nil {
		sense.Concepts, sense.Coding, sense.Synset = []graph.Code{c.Code}, "synset", string(c.Code)
		sense.Gloss = cmp.Or(sense.Gloss, c.definition(string(lang)))
		for _, parent := range slices.Sorted(slices.Values(c.hypernyms)) {
			link(sense, lexicon.Hypernym, targets[string(parent)])
		}
	}
}

// link adds a link once, and reports whether it has a target.
func link(sense *lexicon.Sense, kind lexicon.LinkKind, target lexicon.SenseID) bool {
	if l := (lexicon.Link{Kind: kind, Target: target}); target != "" && !slices.Contains(sense.Links, l) {
		sense.Links = append(sense.Links, l)
	}
	return target != ""
}

// examples drops the quotation marks that some wordnets put round each.
func examples(quoted []string) []string {
	var plain []string
	for _, example := range quoted {
		example = source.Clean(example)
		if strings.Count(example, `"`) == 2 && example[0] == '"' && example[len(example)-1] == '"' {
			example = strings.TrimSpace(strings.Trim(example, `"`))
		}
		if example != "" {
			plain = append(plain, example)
		}
	}
	return plain
}
