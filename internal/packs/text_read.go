package packs

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/conllu"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/lexicon"
)

func newSentence(text, doc, genre string) Sentence {
	return Sentence{Passage: lexicon.Passage{Text: text, Doc: doc}, Genre: genre}
}

// readKlueSentences reads rows of an id, which ends in the genre, and a sentence.
func readKlueSentences(b *builder, r *Resource) ([]Sentence, error) {
	rows, err := readRows(b, r, 2)
	return lists.Map(rows, func(row []string) Sentence { return newSentence(row[1], "", klueGenre(row[0])) }), err
}

func klueGenre(id string) string { return id[strings.LastIndexAny(id, "_-")+1:] }

// readKluePremises leaves out the hypotheses, which were written to order.
func readKluePremises(b *builder, r *Resource) ([]Sentence, error) {
	return parseLists(b, r, func(m archive.Member) (sentences []Sentence, err error) {
		var pairs []struct{ Premise, Genre string }
		err = json.Unmarshal([]byte(m.Content), &pairs)
		for _, pair := range pairs {
			sentences = append(sentences, newSentence(pair.Premise, "", strings.ToLower(pair.Genre)))
		}
		return sentences, err
	})
}

func readTatoeba(b *builder, _ *Resource) ([]Sentence, error) {
	rows, err := b.tatoebaRows()
	return lists.Map(rows, func(row []string) Sentence { return newSentence(row[2], "", "") }), err
}

// readChat reads the turns' text, and nothing about the speakers.
func readChat(b *builder, r *Resource) ([]Sentence, error) {
	return parseLists(b, r, func(m archive.Member) (turns []Sentence, err error) {
		var dialogue struct{ Utterances []struct{ Text string } }
		err = json.Unmarshal([]byte(m.Content), &dialogue)
		for _, turn := range dialogue.Utterances {
			turns = append(turns, newSentence(turn.Text, "chat-"+strings.TrimSuffix(m.Name, ".json"), ""))
		}
		return turns, err
	})
}

func readTreebank(b *builder, r *Resource) ([]Sentence, error) {
	return parseLists(b, r, parseTreebank)
}

func readEWTTrain(b *builder, r *Resource) ([]Sentence, error) {
	return readSplit(b, r, ewtTrainSet, parseTreebank)
}

// parseTreebank reads CoNLL-U. EWT's ids are GENRE-DOCUMENT-NUMBER; GSD's, like
// "dev-s1", tell neither.
func parseTreebank(m archive.Member) (sentences []Sentence, err error) {
	for s, err := range conllu.Read(strings.NewReader(m.Content)) {
		if err != nil {
			return nil, err
		}
		var doc, genre string
		if parts := strings.Split(s.ID, "-"); len(parts) > 2 {
			doc, genre = strings.Join(parts[:len(parts)-1], "-"), parts[0]
		}
		sentences = append(sentences, newSentence(s.Text, doc, genre))
	}
	return sentences, nil
}

// readSplit reads those documents of a resource that its member list names,
// with or without their folders and their last extension.
func readSplit(b *builder, r *Resource, list string, parseOne func(archive.Member) ([]Sentence, error)) ([]Sentence, error) {
	type file struct {
		name      string
		sentences []Sentence
	}
	listed := map[string]bool{}
	files, err := parse(b, r, func(m archive.Member) (f file, err error) {
		if f.name = m.Name; m.Name != list {
			f.sentences, err = parseOne(m)
			return f, err
		}
		for _, name := range strings.Fields(m.Content) {
			listed[path.Base(name)] = true
		}
		return f, nil
	})
	var split [][]Sentence
	for _, f := range files {
		if listed[f.name] || listed[strings.TrimSuffix(f.name, path.Ext(f.name))] {
			split = append(split, f.sentences)
		}
	}
	return slices.Concat(split...), err
}
