package browse

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// An IndexEntry is a line of the alphabetical index.
type IndexEntry struct {
	wsd.ConceptRef
	AltLabel string `json:"alt_label,omitempty" doc:"The alternative label that stands here, and refers to the concept."`
}

// An IndexPage is a part of the labels that begin with one letter.
type IndexPage struct {
	Page[IndexEntry]
	Letter  string   `json:"letter"`
	Letters []string `json:"letters" nullable:"false" doc:"All that have any label."`
}

// An alphabet is the index of one version in one language.
type alphabet struct {
	letters []string
	entries map[string]func() []indexed // by letter; each is sorted when it is first asked for
}

type indexed struct {
	id    graph.ID
	isAlt bool
	text  string // what it is filed by: the alternative label, or else a reading or the label
}

// alphabets are those of one version, each made at its first use.
type alphabets struct {
	version wsd.Version
	byLang  map[string]func() *alphabet
}

// lastAlphabets spares whoever leafs through an index a pass over all concepts for each page.
var lastAlphabets atomic.Pointer[alphabets]

// alphabetOf gives the English index for a language that has no labels.
func alphabetOf(knowledge *kb.KnowledgeBase, lang string) *alphabet {
	o, all := knowledge.Ontology, lastAlphabets.Load()
	if all == nil || all.version != knowledge.Version {
		all = &alphabets{knowledge.Version, map[string]func() *alphabet{}}
		for _, lang := range append(o.Languages(), "en") {
			all.byLang[lang] = sync.OnceValue(func() *alphabet { return newAlphabet(o, lang) })
		}
		lastAlphabets.Store(all)
	}
	for _, lang := range []string{strings.ToLower(lang), string(text.Lang(lang).Primary())} {
		if found := all.byLang[lang]; found != nil {
			return found()
		}
	}
	return all.byLang["en"]()
}

// Index lists the preferred and alternative labels of live concepts that begin
// with a letter, by default the first. A Japanese label is filed by its reading
// if it has one.
func Index(knowledge *kb.KnowledgeBase, letter, lang string, w Window) (*IndexPage, error) {
	page, err := newPage[IndexEntry](knowledge, w)
	if err != nil {
		return nil, err
	}
	a := alphabetOf(knowledge, lang)
	if letter == "" && len(a.letters) > 0 {
		letter = a.letters[0]
	} else if a.entries[letter] == nil {
		letter = initial(letter)
	}
	if sorted := a.entries[letter]; sorted != nil {
		extend(page, sorted(), func(e indexed) IndexEntry {
			entry := IndexEntry{ConceptRef: ref(knowledge.Ontology, e.id, lang)}
			if e.isAlt {
				entry.AltLabel = e.text
			}
			return entry
		})
	}
	return &IndexPage{*page, letter, a.letters}, nil
}

func newAlphabet(o *graph.Ontology, lang string) *alphabet {
	byLetter := map[string][]indexed{}
	file := func(e indexed) {
		letter := initial(e.text)
		byLetter[letter] = append(byLetter[letter], e)
	}
	for id := range graph.ID(o.Len()) {
		if o.Deprecated(id) {
			continue
		}
		label, labelLang := o.LabelAndLang(id, lang)
		d := o.Details(id)
		isKana := func(r graph.Text) bool { return labelLang == "ja" && strings.Contains(kanaHeads, initial(r.Value)) }
		if i := slices.IndexFunc(d.Readings, isKana); i >= 0 && initial(label) == hanLetter {
			label = d.Readings[i].Value
		}
		file(indexed{id, false, label})
		for _, alt := range d.AltLabels {
			if alt.Lang == labelLang {
				file(indexed{id, true, alt.Value})
			}
		}
	}
	a := &alphabet{append([]string{}, slices.Sorted(maps.Keys(byLetter))...), map[string]func() []indexed{}}
	if len(a.letters) > 0 && a.letters[0] == otherLetter {
		a.letters = append(a.letters[1:], otherLetter)
	}
	for letter, entries := range byLetter {
		a.entries[letter] = sync.OnceValue(func() []indexed { return collated(entries, lang, func(e indexed) string { return e.text }) })
	}
	return a
}

const (
	otherLetter = "#" // digits and signs
	hanLetter   = "漢"
	// kanaHeads heads the rows of the syllabary. Each row begins at the same place
	// in kanaStarts, and runs to the next in the order of Unicode.
	kanaHeads, kanaStarts = "あかさたなはまやらわ", "ぁかさたなはまゃらゎ"
	// hangulHeads gives the heading of each of Unicode's initial consonants. A doubled one goes with the plain.
	hangulHeads = "ㄱㄱㄴㄷㄷㄹㅁㅂㅂㅅㅅㅇㅈㅈㅊㅋㅌㅍㅎ"
)

// initial gives the heading under which an index files a label.
func initial(label string) string {
	var letters norm.Iter
	letters.InitString(norm.NFKD, strings.TrimLeftFunc(label, unicode.IsPunct))
	first, _ := utf8.DecodeRune(letters.Next())
	if 'ァ' <= first && first <= 'ヶ' {
		first -= 'ァ' - 'ぁ'
	}
	switch {
	case 'ぁ' <= first && first <= 'ゖ':
		row, starts := slices.BinarySearch([]rune(kanaStarts), first)
		if !starts {
			row--
		}
		return string([]rune(kanaHeads)[row])
	case 'ᄀ' <= first && first <= 'ᄒ':
		return string([]rune(hangulHeads)[first-'ᄀ'])
	case unicode.Is(unicode.Han, first):
		return hanLetter
	case unicode.Is(unicode.Greek, first): // its capitals look like Latin ones
		return string(unicode.ToLower(first))
	case unicode.IsLetter(first):
		return string(unicode.ToUpper(first))
	}
	return otherLetter
}
