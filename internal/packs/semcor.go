package packs

import (
	"fmt"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A document is the tagged sentences of one file of a corpus.
type document struct {
	passages []lexicon.Passage
	lost     int // tags that name no sense of the lexicon
}

// readCorpus reads a tagged corpus, a document a file.
func readCorpus(b *builder, r *Resource, parseOne func(archive.Member) (document, error)) ([]lexicon.Passage, error) {
	documents, err := parse(b, r, parseOne)
	var passages []lexicon.Passage
	for _, d := range documents {
		passages = append(passages, d.passages...)
		b.skip(r.Credit.Source+" tags that name no sense", d.lost)
	}
	return passages, err
}

// readSemCor gives every sentence of SemCor, tagged with sense keys.
func readSemCor(b *builder) ([]lexicon.Passage, error) {
	return readCorpus(b, semcor, func(m archive.Member) (document, error) { return parseSemCor(m, b.WordNet) })
}

// parseSemCor reads a tag file. It is SGML with one element a line and mostly
// unquoted attributes, which an XML parser refuses.
func parseSemCor(m archive.Member, db *wordnet.Database) (document, error) {
	var d document
	var sentence strings.Builder
	var tags []lexicon.Tag
	n := 0
	for line := range strings.Lines(m.Content) {
		n++
		if strings.HasPrefix(line, "</s>") {
			d.passages = append(d.passages, lexicon.Passage{Text: sentence.String(), Doc: m.Name, Tags: tags, Coverage: lexicon.OnlySenses})
			sentence.Reset()
			tags = nil
		}
		if !strings.HasPrefix(line, "<wf") && !strings.HasPrefix(line, "<punc") {
			continue
		}
		token, ok := between(line, ">", "</")
		if !ok {
			return d, fmt.Errorf("line %d: the token is not closed", n)
		}
		if sentence.Len() > 0 {
			sentence.WriteByte(' ')
		}
		start := sentence.Len()
		sentence.WriteString(strings.ReplaceAll(token, "_", " "))

		attributes, _, _ := strings.Cut(line, ">")
		span := text.Span{Start: start, End: sentence.Len()}
		// A proper name's sense is that of "person", "group" or "location", not its own.
		if attribute(attributes, "pn") != "" {
			tags = append(tags, lexicon.Tag{Span: span, Kind: lexicon.Name})
			continue
		}
		if attribute(attributes, "lexsn") == "" {
			continue
		}
		if tag := semcorTag(db, attributes); len(tag.Senses) > 0 {
			tag.Span = span
			tags = append(tags, tag)
		} else {
			d.lost++
		}
	}
	return d, nil
}

// semcorTag resolves a token's senses. Some keys keep an adjective's position
// marker, which WordNet's own keys lack. A tag has one lemma, so of senses that
// differ in case it keeps those written like the first.
func semcorTag(db *wordnet.Database, attributes string) (tag lexicon.Tag) {
	for lexsn := range strings.SplitSeq(attribute(attributes, "lexsn"), ";") {
		if marker, ok := between(lexsn, "(", ")"); ok {
			lexsn = strings.Replace(lexsn, "("+marker+")", "", 1)
		}
		if w := db.Sense(attribute(attributes, "lemma") + "%" + lexsn); w != nil && (tag.Lemma == "" || tag.Lemma == w.Lemma) {
			tag.Lemma, tag.Senses = w.Lemma, lists.AppendNew(tag.Senses, lexicon.SenseID(w.Key))
		}
	}
	return tag
}

func attribute(attributes, name string) string {
	_, value, _ := strings.Cut(attributes, " "+name+"=")
	value, _, _ = strings.Cut(value, " ")
	return strings.Trim(value, `"`)
}
