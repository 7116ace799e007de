package main

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/formats/conllu"
	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/text"
)

// A corpus is read after the pack's own text. A sentence that the pack has too is passed over, even if it has a tree here.
type corpus struct {
	lang text.Lang
	name string // a path in the data folder, or a pack
	read func(ctx context.Context, c *corpora, name string) ([]learn.Passage, error)
}

// otherCorpora are training splits only. The packs have some of the dev splits, so only the test splits judge the counts fairly.
var otherCorpora = []corpus{
	{"en", "en/ud-english-ewt/train-sources.tar.gz", readTreebank},
	{"ja", "ja-wordnet", readPackText},
	{"ja", "ja/wikipedia-annotated-corpus/wac.tar.gz", readWikipedia},
	{"ko", "ko/ud-gsd/ko_gsd-ud-train.2022-09.conllu.gz", readTreebank},
}

func (c *corpora) file(name string) []string {
	return []string{filepath.Join(c.data, filepath.FromSlash(name))}
}

// readPackText gives a pack's text and definitions, without their tags.
func readPackText(ctx context.Context, c *corpora, name string) ([]learn.Passage, error) {
	pack, err := c.build(ctx, name)
	if err != nil {
		return nil, err
	}
	passages := learn.Passages(pack.Lexicon)
	for i := range passages {
		passages[i].Tags, passages[i].Shows = nil, nil
	}
	return append(passages, definitions(pack.Lexicon)...), nil
}

func readTreebank(_ context.Context, c *corpora, name string) (passages []learn.Passage, err error) {
	err = archive.Each(c.file(name), []string{"*.conllu"}, func(m archive.Member) error {
		name, content := m.Name, m.Content
		for tree, err := range conllu.Read(strings.NewReader(content)) {
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			passages = append(passages, learn.Parsed(tree))
		}
		return nil
	})
	return passages, err
}

// readWikipedia gives the raw sentences of the documents that train.id lists.
func readWikipedia(_ context.Context, c *corpora, name string) ([]learn.Passage, error) {
	members := map[string]string{}
	err := archive.Each(c.file(name), []string{"train.id", "*.org"}, func(m archive.Member) error {
		name, content := m.Name, m.Content
		members[strings.TrimSuffix(name, path.Ext(name))] = content
		return nil
	})
	var sentences []string
	for id := range strings.FieldsSeq(members["train"]) {
		for line := range strings.Lines(members[id]) {
			if !strings.HasPrefix(line, "# S-ID:") {
				sentences = append(sentences, strings.TrimSpace(line))
			}
		}
	}
	return plain(sentences), err
}
