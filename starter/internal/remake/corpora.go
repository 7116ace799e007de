package main

import (
	"context"
	"errors"
	"io/fs"
	"log"
	"slices"

	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/coding"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
	"github.com/imichi-dev/imichi/wsd/train"
)

// corpora holds what has been counted so far.
type corpora struct {
	data   string
	held   *holdout.Set
	guide  coding.Guide // its ontology is the bare hierarchy
	build  func(ctx context.Context, pack string) (*packs.Result, error)
	seen   map[string]bool // texts
	counts map[text.Lang]*learn.Counts
}

func newCorpora(data string, tables fs.FS, held *holdout.Set) (*corpora, error) {
	var src source.Source
	// The few described senses are left out, so that editing them leaves the counts valid.
	only := slices.DeleteFunc(coding.Tables(), func(name string) bool { return name == "senses" })
	table.Read(&src, source.Input{FS: tables, Path: ".", Name: "starter"}, table.Options{Only: only})
	hierarchy := src.Ontology(nil)
	if hierarchy == nil {
		return nil, src.Findings.Err()
	}
	return &corpora{
		data: data, held: held, guide: coding.NewGuide(&src, hierarchy),
		seen: map[string]bool{}, counts: map[text.Lang]*learn.Counts{},
		build: func(ctx context.Context, pack string) (*packs.Result, error) {
			return packs.Build(ctx, pack, packs.Folder(data), held, nil)
		},
	}, src.Findings.Err()
}

// open builds and codes a pack, and gives a reader that counts its words in shares.
func (c *corpora) open(ctx context.Context, name string) (*packs.Result, *learn.Reader, error) {
	pack, err := c.build(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	log.Printf("%s: %s", name, c.guide.Code(pack))
	lex := pack.Lexicon
	if name == englishPack {
		// WordNet's tag counts take in the held-out documents of SemCor.
		for i := range lex.Senses {
			lex.Senses[i].Frequency = 0
		}
	}
	reader, err := learn.NewReader(lex, c.guide.Ontology)
	return pack, reader, err
}

// tagger trains a lexicon without its concepts, so that the senses that it chooses owe
// nothing to the relations that are to be learned from them.
func (c *corpora) tagger(ctx context.Context, coded *lexicon.Lexicon) (*wsd.Model, error) {
	lex := *coded
	lex.Senses = slices.Clone(lex.Senses)
	for i := range lex.Senses {
		lex.Senses[i].Concepts, lex.Senses[i].Coding = nil, ""
	}
	trained, err := train.Run(ctx, &lex, c.guide.Ontology, func(stage string) { log.Printf("%s: %s", lex.Name, stage) })
	if err != nil {
		return nil, err
	}
	return wsd.NewOpener(c.guide.Ontology).Open(lex.Name, lex.Lang, trained.Stored)
}

const englishPack = "en-wordnet"

// taggers names the pack that reads each language's text.
var taggers = []string{englishPack, "ja-jmdict", "ko-krdict"}

// read counts all the text of some packs' languages.
func (c *corpora) read(ctx context.Context, names []string) error {
	for _, name := range names {
		pack, reader, err := c.open(ctx, name)
		if err != nil {
			return err
		}
		counts := learn.NewCounts(learn.BuiltInRules(c.guide.Ontology))
		if c.counts[pack.Lexicon.Lang] = counts; name == englishPack {
			counts.AddWordNet(pack.WordNet, c.guide.Synsets(pack.WordNet), reader)
		}
		if reader.Model, err = c.tagger(ctx, pack.Lexicon); err != nil {
			return err
		}
		if err := c.readLanguage(ctx, pack.Lexicon, reader); err != nil {
			return err
		}
	}
	return nil
}

func (c *corpora) readLanguage(ctx context.Context, lex *lexicon.Lexicon, reader *learn.Reader) error {
	if err := errors.Join(c.add(ctx, lex.Name, reader, learn.Passages(lex)), c.add(ctx, lex.Name+", definitions", reader, definitions(lex))); err != nil {
		return err
	}
	for _, corpus := range otherCorpora {
		if corpus.lang != lex.Lang {
			continue
		}
		passages, err := corpus.read(ctx, c, corpus.name)
		if err != nil {
			return err
		}
		if err := c.add(ctx, corpus.name, reader, passages); err != nil {
			return err
		}
	}
	return nil
}

func plain(texts []string) []learn.Passage {
	passages := make([]learn.Passage, len(texts))
	for i, s := range texts {
		passages[i].Text = s
	}
	return passages
}

// definitions gives those that are in the lexicon's own language.
func definitions(lex *lexicon.Lexicon) []learn.Passage {
	var texts []string
	for _, s := range lex.Senses {
		if languages.Detect(s.Gloss) == lex.Lang {
			texts = append(texts, s.Gloss)
		}
	}
	return plain(texts)
}

// add counts the triples in the passages that are neither held out nor read already.
func (c *corpora) add(ctx context.Context, name string, reader *learn.Reader, passages []learn.Passage) error {
	passages = slices.DeleteFunc(passages, func(p learn.Passage) bool {
		seen := c.seen[p.Text]
		c.seen[p.Text] = true
		return seen
	})
	triples, err := find(ctx, reader, passages, c.held)
	log.Printf("%s: %d passages, %d triples", name, len(passages), len(triples))
	for _, t := range triples {
		// A sense has several concepts only where the evidence for its code was divided.
		if len(t.Governor.Shares) == 1 && len(t.Dependent.Shares) == 1 {
			c.counts[t.Lang].Add(t)
		}
	}
	return err
}

// find gives the triples whose words both have concepts.
func find(ctx context.Context, reader *learn.Reader, passages []learn.Passage, held *holdout.Set) ([]learn.Triple, error) {
	errs := make([]error, len(passages))
	found := parallel.Map(len(passages), func(i int) (triples []learn.Triple) {
		if !held.HasText(passages[i].Text) {
			triples, errs[i] = reader.Triples(ctx, passages[i])
		}
		return slices.DeleteFunc(triples, func(t learn.Triple) bool {
			return len(t.Governor.Shares) == 0 || len(t.Dependent.Shares) == 0
		})
	})
	return slices.Concat(found...), errors.Join(errs...)
}
