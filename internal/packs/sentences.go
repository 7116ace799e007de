package packs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A Sentence is a sentence, or a turn of chat, that labels can point at. Its
// passage has the names that people marked in it, if any did, and a Doc only
// if the corpus says which sentences belong together.
type Sentence struct {
	lexicon.Passage
	Source string // its corpus, as label files name it
	Genre  string // in the corpus's own terms; may be empty
}

// A textSource is a corpus of running text.
type textSource struct {
	name     string
	resource *Resource // nil if it is built in
	read     func(*builder, *Resource) ([]Sentence, error)
	raw      int // at most so many of its sentences become raw text
}

const (
	allSentences = 1 << 30
	// rawChatTurns keeps chat from outweighing all other text, and the build short.
	rawChatTurns = 60_000
)

// textSources lists each language's corpora. Where two have the same sentence,
// the first gives its names.
var textSources = map[text.Lang][]textSource{
	"ko": {
		{"klue-ner-dev", klueNames, readKlueNames, 0},
		{"klue-ner", klue, readKlueSentences, allSentences},
		{"klue-nli", klueNLI, readKluePremises, allSentences},
		{"gsd", koreanGSD, readTreebank, 0},
		written("ko"),
	},
	"ja": {
		{"wikipedia", wikipediaCorpus, readWikipediaCorpus, allSentences},
		{"gsd", japaneseGSD, readTreebank, allSentences},
		{"chat", personaChat, readChat, rawChatTurns},
		{"tatoeba", tatoeba, readTatoeba, 0}, // both packs add them themselves
		written("ja"),
	},
	"en": {
		{"ewt", ewtTrain, readEWTTrain, allSentences},
		{"ewt-dev", ewtDev, readTreebank, 0},
		written("en"),
	},
}

// written is the project's own sentences, of the kinds that the corpora lack.
func written(lang text.Lang) textSource {
	return textSource{name: "written", read: func(*builder, *Resource) (sentences []Sentence, _ error) {
		for line := range strings.Lines(corpus.Written(lang)) {
			sentences = append(sentences, Sentence{Passage: lexicon.Passage{Text: strings.TrimSpace(line)}})
		}
		return sentences, nil
	}}
}

// withText adds the resources of a language's corpora to a pack's own.
func withText(lang text.Lang, resources ...*Resource) []*Resource {
	for _, source := range textSources[lang] {
		if source.resource != nil && !slices.Contains(resources, source.resource) {
			resources = append(resources, source.resource)
		}
	}
	return resources
}

// Sentences gives the sentences of a language's corpora, without those that are
// held out or share a document with one.
func Sentences(ctx context.Context, lang text.Lang, files Files, held *holdout.Set) ([]Sentence, error) {
	if textSources[lang] == nil {
		return nil, fmt.Errorf("there is no corpus in the language %q", lang)
	}
	b := newBuilder(ctx, held, nil)
	if err := b.locate(withText(lang), files); err != nil {
		return nil, err
	}
	var all []Sentence
	for _, source := range textSources[lang] {
		kept, _, err := source.sentences(b)
		if err != nil {
			return nil, err
		}
		all = append(all, kept...)
	}
	return all, nil
}

// sentences reads a corpus's distinct sentences, and parts them by whether they
// are held out.
func (source textSource) sentences(b *builder) (kept, held []Sentence, err error) {
	all, err := source.read(b, source.resource)
	if err != nil {
		return nil, nil, err
	}
	heldDocs, seen := heldDocuments(all, b.held), map[string]bool{"": true}
	for _, s := range all {
		if seen[s.Text] {
			continue
		}
		seen[s.Text], s.Source = true, source.name
		if heldDocs[s.Doc] || b.held.HasDoc(s.Doc) || b.held.HasText(s.Text) {
			held = append(held, s)
		} else {
			kept = append(kept, s)
		}
	}
	return kept, held, nil
}

// heldDocuments finds the documents that held-out sentences were taken from. A
// sentence that the corpus repeats, like a greeting, points at none.
func heldDocuments(all []Sentence, held *holdout.Set) map[string]bool {
	copies, docs := map[string]int{}, map[string]bool{}
	for _, s := range all {
		copies[s.Text]++
	}
	for _, s := range all {
		if s.Doc != "" && copies[s.Text] == 1 && held.IsText(s.Text) {
			docs[s.Doc] = true
		}
	}
	return docs
}
