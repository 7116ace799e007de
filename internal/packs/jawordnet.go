package packs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
)

// A jaSynset is what Japanese WordNet adds to a synset.
type jaSynset struct{ lemmas, definitions, examples []string }

type jaSynsets map[wordnet.ID]jaSynset

func buildJapaneseWordNet(b *builder) error {
	synsets, err := readJaSynsets(b)
	if err != nil {
		return err
	}
	english, counts, err := synsets.readEnglish(b)
	if err != nil {
		return err
	}
	lex := b.Lexicon
	lex.English.Tagged = english
	for _, s := range b.WordNet.Synsets {
		ja := synsets[s.ID]
		if len(ja.lemmas) == 0 {
			lex.Raw = append(append(lex.Raw, ja.definitions...), ja.examples...)
			continue
		}
		sense := synsets.sense(s)
		sense.Frequency = counts[s.ID]
		lex.English.Glosses = append(lex.English.Glosses, lexicon.EnglishGloss{Sense: sense.ID, Lemma: s.Words[0].Lemma, Gloss: s.Definition})
		for _, sense.Lemma = range ja.lemmas {
			lex.Senses = append(lex.Senses, sense)
		}
	}
	// A word's senses stay in the order of their offsets: WordNet's own order
	// comes from SemCor, held-out documents included.
	slices.SortStableFunc(lex.Senses, func(x, y lexicon.Sense) int { return cmp.Compare(x.Lemma, y.Lemma) })

	if lex.Tagged, err = readCorpus(b, jsemcor, synsets.parseJSemCor); err != nil {
		return err
	}
	sentences, err := b.tatoebaRows()
	if err != nil {
		return err
	}
	for _, row := range sentences {
		lex.Raw = append(lex.Raw, row[2])
	}
	b.holdOut()
	return nil
}

func readJaSynsets(b *builder) (jaSynsets, error) {
	rows, err := readRows(b, japaneseWordNet, 3)
	synsets := jaSynsets{}
	for _, row := range rows {
		id := wordnet.ID(row[0])
		if b.WordNet.Synset(id) == nil {
			b.skip("rows about synsets that WordNet 3.0 lacks", 1)
			continue
		}
		s := synsets[id]
		_, numbered, _ := strings.Cut(row[2], "\t")
		switch row[1] {
		case "jpn:lemma":
			s.lemmas = lists.AppendNew(s.lemmas, jaLemma(row[2]))
		case "jpn:def":
			s.definitions = lists.AppendNew(s.definitions, strings.TrimSpace(numbered))
		case "jpn:exe":
			s.examples = lists.AppendNew(s.examples, numbered)
		}
		synsets[id] = s
	}
	return synsets, err
}

// jaLemma takes out the plus sign that stands before an ending, as in 愛好+する.
func jaLemma(written string) string {
	if i := strings.LastIndex(written, "+"); i > 0 && strings.ContainsFunc(written[i:], isHiragana) {
		written = written[:i] + written[i+1:]
	}
	return strings.TrimSpace(strings.ReplaceAll(written, "_", " "))
}

func isHiragana(r rune) bool { return 'ぁ' <= r && r <= 'ゖ' }

// readEnglish gives the part of English SemCor that is not held out, tagged with the
// synsets that have a Japanese word, and counts each synset there.
func (synsets jaSynsets) readEnglish(b *builder) ([]lexicon.Passage, map[wordnet.ID]float64, error) {
	passages, err := readSemCor(b)
	english := &lexicon.Lexicon{Tagged: passages}
	b.held.Filter(english)
	counts := map[wordnet.ID]float64{}
	for i, p := range english.Tagged {
		var tags []lexicon.Tag
		for _, tag := range p.Tags {
			own := lexicon.Tag{Span: tag.Span}
			for _, key := range tag.Senses {
				id := b.WordNet.Sense(string(key)).Synset.ID
				if counts[id] += 1 / float64(len(tag.Senses)); len(synsets[id].lemmas) > 0 {
					own.Senses = append(own.Senses, lexicon.SenseID(id))
				}
			}
			if len(own.Senses) > 0 {
				tags = append(tags, own)
			}
		}
		english.Tagged[i].Tags = tags
	}
	return slices.DeleteFunc(english.Tagged, func(p lexicon.Passage) bool { return len(p.Tags) == 0 }), counts, err
}

// sense gives what the senses of a synset's Japanese words have in common.
func (synsets jaSynsets) sense(s *wordnet.Synset) lexicon.Sense {
	ja := synsets[s.ID]
	sense := lexicon.Sense{
		ID:       lexicon.SenseID(s.ID),
		POS:      s.POS.Set(),
		Synset:   string(s.ID),
		Gloss:    cmp.Or(strings.Join(ja.definitions, "; "), s.Definition),
		Examples: slices.Clip(ja.examples),
		Marks:    synsetMarks(s),
	}
	for _, w := range s.Words {
		sense.Translations = lists.AppendNew(sense.Translations, w.Lemma)
	}
	link := func(kind lexicon.LinkKind, target *wordnet.Synset) {
		if target = synsets.nearest(target); target != nil {
			addLink(&sense, kind, lexicon.SenseID(target.ID))
		}
	}
	for _, above := range s.Hypernyms {
		link(lexicon.Hypernym, above)
	}
	for _, p := range s.Pointers {
		link(lexicon.Related, p.Target)
	}
	sense.Translations, sense.Links = slices.Clip(sense.Translations), slices.Clip(sense.Links)
	return sense
}

// nearest gives the first synset from s upwards that has a Japanese word, or nil.
func (synsets jaSynsets) nearest(s *wordnet.Synset) *wordnet.Synset {
	for queue := []*wordnet.Synset{s}; len(queue) > 0; queue = append(queue[1:], queue[0].Hypernyms...) {
		if len(synsets[queue[0].ID].lemmas) > 0 {
			return queue[0]
		}
	}
	return nil
}
