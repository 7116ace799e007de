package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A dictionary gives each headword's senses, in dictionary order. A sense's key
// is the headword and its place in that list, counted from 1.
type dictionary map[string][]sense

// A sense is what a labeller needs to see of one, and what a label records.
type sense struct {
	Ref     corpus.SenseRef
	POS     text.POSSet
	Entry   string
	Heading string // tells the entry from its homographs
	Gloss   string
}

// The most characters that are shown, since glosses are most of what a labeller reads.
const (
	maxGloss       = 64
	maxEquivalents = 32
	maxSynonym     = 8 // the room that a gloss gives up for one
	maxDefinition  = 44
)

// headword gives the form in which batches and answers write a spelling.
func headword(spelling string) string { return strings.ReplaceAll(text.Fold(spelling), " ", "_") }

// takesLabel reports whether senses of a part of speech are offered. Japanese
// affixes are, since they carry meaning as nouns do.
func takesLabel(lang text.Lang, pos text.POS) bool {
	return pos.IsContent() || pos == text.Num || pos == text.Affix && lang == "ja"
}

func newDictionary(lex *lexicon.Lexicon) dictionary {
	synonyms := map[string][]string{}
	for _, s := range lex.Senses {
		if s.Synset != "" {
			synonyms[s.Synset] = append(synonyms[s.Synset], s.Lemma)
		}
	}
	d := dictionary{}
	for i := range lex.Senses {
		s := &lex.Senses[i]
		if !slices.ContainsFunc(s.POS.List(), func(pos text.POS) bool { return takesLabel(lex.Lang, pos) }) {
			continue
		}
		shown := sense{Ref: corpus.Ref(s), POS: s.POS, Entry: s.Entry, Gloss: gloss(s, synonyms[s.Synset])}
		for _, spelling := range s.Spellings() {
			head := headword(spelling)
			if n := len(d[head]); n == 0 || d[head][n-1].Ref != shown.Ref {
				shown.Heading = heading(s, head)
				d[head] = append(d[head], shown)
			}
		}
	}
	return d
}

// heading gives the lemma, reading and origin, where they add to the headword.
func heading(s *lexicon.Sense, head string) string {
	parts := slices.Compact([]string{s.Lemma, s.Reading, s.Origin})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" || headword(part) == head }), " ")
}

// gloss shortens a definition, and puts before it a synonym or the English equivalents.
func gloss(s *lexicon.Sense, synonyms []string) string {
	if len(s.Translations) > 0 && !strings.HasPrefix(s.Gloss, s.Translations[0]) {
		return shorten(strings.Join(s.Translations, ", "), maxEquivalents) + ": " + shorten(s.Gloss, maxDefinition)
	}
	if i := slices.IndexFunc(synonyms, func(lemma string) bool { return lemma != s.Lemma }); i >= 0 {
		return synonyms[i] + ": " + shorten(s.Gloss, maxGloss-maxSynonym)
	}
	return shorten(s.Gloss, maxGloss)
}

func shorten(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return strings.TrimSuffix(s, ".")
}

// describe gives a line with those senses of a headword that have one of some parts of speech.
func describe(head string, senses []sense, wanted text.POSSet) string {
	var b strings.Builder
	b.WriteString(head)
	var last sense
	for i, s := range senses {
		if s.POS&wanted == 0 {
			continue
		}
		if s.Entry != last.Entry || s.POS != last.POS {
			var label []string
			if s.Entry != last.Entry && s.Heading != "" {
				label = append(label, s.Heading)
			}
			for _, pos := range s.POS.List() {
				label = append(label, pos.String())
			}
			fmt.Fprintf(&b, " <%s>", strings.Join(label, " "))
		}
		fmt.Fprintf(&b, " %d) %s", i+1, s.Gloss)
		last = s
	}
	return b.String()
}

// dictionaryFile lies beside the batches, so that checking needs no store.
const dictionaryFile = "dictionary.tsv"

// write stores the dictionary as sorted lines of a headword and its senses in JSON.
func (d dictionary) write(path string) error {
	var content []byte
	for _, head := range slices.Sorted(maps.Keys(d)) {
		senses, err := json.Marshal(d[head])
		if err != nil {
			return err
		}
		content = fmt.Appendf(content, "%s\t%s\n", head, senses)
	}
	return os.WriteFile(path, content, fileMode)
}

// A storedDictionary is the lines of a dictionary file. It decodes only those that are looked up.
type storedDictionary []string

func readDictionary(path string) (storedDictionary, error) {
	content, err := os.ReadFile(path)
	return strings.Split(strings.TrimSuffix(string(content), "\n"), "\n"), err
}

func (d storedDictionary) senses(head string) (senses []sense, err error) {
	i, _ := slices.BinarySearch(d, head+"\t")
	if i < len(d) {
		if listed, ok := strings.CutPrefix(d[i], head+"\t"); ok {
			err = json.Unmarshal([]byte(listed), &senses)
		}
	}
	return senses, err
}
