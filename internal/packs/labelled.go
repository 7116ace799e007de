package packs

import (
	"io/fs"
	"slices"

	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/lexicon"
)

// labelFiles is a variable so that tests can label their own sentences.
var labelFiles fs.FS = corpus.Files

// addText adds each sentence of the language's corpora once, with the most that
// is known of it: its sense labels, or else its names, or else as raw text.
func (b *builder) addText() error {
	var kept, held []Sentence
	rawLimits := map[string]int{}
	for _, source := range textSources[b.Lexicon.Lang] {
		k, h, err := source.sentences(b)
		if err != nil {
			return err
		}
		kept, held, rawLimits[source.name] = append(kept, k...), append(held, h...), source.raw
	}
	labelled, err := b.addLabelled(kept, held)
	if err != nil {
		return err
	}
	b.addUnlabelled(kept, held, labelled, rawLimits)
	return nil
}

// addLabelled adds the sentences that have sense labels, in place of any copy
// that the lexicon has already. It gives their texts, with those held out.
func (b *builder) addLabelled(kept, held []Sentence) (map[string]bool, error) {
	list, err := corpus.Read(labelFiles, b.Lexicon.Name)
	if err != nil {
		return nil, err
	}
	rows := map[[2]string]corpus.Row{}
	for _, row := range list {
		rows[[2]string{row.Source, row.Sentence}] = row
	}
	resolver, texts := corpus.NewResolver(b.Lexicon.Senses), map[string]bool{}
	var passages []lexicon.Passage
	for i, s := range slices.Concat(kept, held) {
		key := [2]string{s.Source, shorthash.Sentence(s.Text)}
		row, ok := rows[key]
		if !ok {
			continue
		}
		delete(rows, key)
		if texts[s.Text] = true; i >= len(kept) {
			b.HeldOut.Passages++
			continue
		}
		p, err := resolver.Passage(row, s.Text)
		if err != nil {
			return nil, err
		}
		p.Doc = s.Doc
		passages = append(passages, p)
	}
	b.skip("labelled sentences that their corpus no longer has", len(rows))
	b.skip("labels of senses that the dictionary has reworded or removed", resolver.Lost)
	lex := b.Lexicon
	lex.Tagged = append(slices.DeleteFunc(lex.Tagged, func(p lexicon.Passage) bool { return texts[p.Text] }), passages...)
	lex.Raw = slices.DeleteFunc(lex.Raw, func(s string) bool { return texts[s] })
	lex.Credits = append(lex.Credits, corpus.Credit)
	return texts, nil
}

// addUnlabelled adds the sentences that are not yet placed. Where a corpus has
// more raw text than its limit, it takes an even sample.
func (b *builder) addUnlabelled(kept, held []Sentence, placed map[string]bool, rawLimits map[string]int) {
	raw := map[string][]string{}
	for i, s := range slices.Concat(kept, held) {
		named, isHeld := s.Coverage == lexicon.AllNames, i >= len(kept)
		if placed[s.Text] || !named && rawLimits[s.Source] == 0 {
			continue
		}
		switch placed[s.Text] = true; {
		case isHeld && named:
			b.HeldOut.Passages++
		case isHeld:
			b.HeldOut.Raw++
		case named:
			b.Lexicon.Tagged = append(b.Lexicon.Tagged, s.Passage)
		default:
			raw[s.Source] = append(raw[s.Source], s.Text)
		}
	}
	for _, source := range textSources[b.Lexicon.Lang] {
		all := raw[source.name]
		n := min(len(all), source.raw)
		for i := range n {
			b.Lexicon.Raw = append(b.Lexicon.Raw, all[i*len(all)/n])
		}
	}
}
