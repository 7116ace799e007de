package subword

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/internal/flat"
)

// A file is what matters of a tokenizer.json.
type file struct {
	Added []struct {
		Content string `json:"content"`
		Special bool   `json:"special"`
	} `json:"added_tokens"`
	Normalizer   stage `json:"normalizer"`
	PreTokenizer stage `json:"pre_tokenizer"`
	Model        struct {
		Vocabulary   json.RawMessage `json:"vocab"`
		Unknown      string          `json:"unk_token"`
		UnknownID    int32           `json:"unk_id"`
		Continuation string          `json:"continuing_subword_prefix"`
		LongestWord  int32           `json:"max_input_chars_per_word"`
		ByteFallback bool            `json:"byte_fallback"`
	} `json:"model"`
}

// A stage is a normalizer or a pre-tokenizer, which may be a sequence of others.
type stage struct {
	Type          string  `json:"type"`
	Normalizers   []stage `json:"normalizers"`
	PreTokenizers []stage `json:"pretokenizers"`
	Lowercase     bool    `json:"lowercase"`
	StripAccents  *bool   `json:"strip_accents"`
	SplitHan      bool    `json:"handle_chinese_chars"`
	Rules         []byte  `json:"precompiled_charsmap"`
	Pattern       struct {
		Regex string `json:"Regex"`
	} `json:"pattern"`
}

// flatten lists the stages, without those that only tidy spaces: words are split at any run of them.
func (s stage) flatten() (all []stage) {
	switch {
	case s.Type == "Sequence":
		for _, part := range slices.Concat(s.Normalizers, s.PreTokenizers) {
			all = append(all, part.flatten()...)
		}
	case s.Type != "" && s.Type != "WhitespaceSplit" && s.Type != "Strip" && s.Pattern.Regex != " {2,}":
		all = []stage{s}
	}
	return all
}

// Parse reads a tokenizer.json, for a model that has vectors for so many ids.
func Parse(data []byte, size int) (t Tokenizer, err error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return t, err
	}
	stages := append(f.Normalizer.flatten(), f.PreTokenizer.flatten()...)
	var types []string
	for _, s := range stages {
		types = append(types, s.Type)
	}
	var v vocabulary
	switch {
	case slices.Equal(types, []string{"BertNormalizer", "BertPreTokenizer"}) && f.Model.Continuation == continuation:
		v, err = t.readWordPiece(&f, stages[0])
	case (slices.Equal(types, []string{"Precompiled", "Metaspace"}) || slices.Equal(types, []string{"Metaspace"})) && !f.Model.ByteFallback:
		v, err = t.readUnigram(&f, stages[0])
	default:
		err = fmt.Errorf("it is neither BERT's WordPiece nor SentencePiece's Unigram: its stages are %q", types)
	}
	if err != nil {
		return t, err
	}
	return t, t.index(&f, v, size)
}

type vocabulary struct {
	ids                  map[string]int32
	scores               []float64 // by id
	first, last, unknown string
}

func (t *Tokenizer) readWordPiece(f *file, s stage) (vocabulary, error) {
	t.WordPiece = wordPiece{s.Lowercase, *cmp.Or(s.StripAccents, &s.Lowercase), s.SplitHan, f.Model.LongestWord}
	v := vocabulary{first: "[CLS]", last: "[SEP]", unknown: f.Model.Unknown}
	err := json.Unmarshal(f.Model.Vocabulary, &v.ids)
	return v, err
}

func (t *Tokenizer) readUnigram(f *file, s stage) (v vocabulary, err error) {
	var pairs [][2]any
	if err := json.Unmarshal(f.Model.Vocabulary, &pairs); err != nil {
		return v, err
	}
	if f.Model.UnknownID < 0 || int(f.Model.UnknownID) >= len(pairs) {
		return v, errors.New("unk_id is not in the vocabulary")
	}
	v = vocabulary{ids: map[string]int32{}, first: "<s>", last: "</s>"}
	for id, pair := range pairs {
		piece, isPiece := pair[0].(string)
		score, isScore := pair[1].(float64)
		if !isPiece || !isScore {
			return v, fmt.Errorf("item %d of the vocabulary is not a piece with a score", id)
		}
		if v.ids[piece], v.scores = int32(id), append(v.scores, score); id == int(f.Model.UnknownID) {
			v.unknown = piece
		}
	}
	const unknownPenalty = 10 // SentencePiece's
	t.Unigram.UnknownScore = slices.Min(v.scores) - unknownPenalty
	t.Unigram.Rules, err = parseRules(s.Rules)
	return v, err
}

// index keeps the pieces that text can spell.
func (t *Tokenizer) index(f *file, v vocabulary, size int) error {
	for _, id := range v.ids {
		if id < 0 || int(id) >= size {
			return fmt.Errorf("its ids are not all below the model's vocab_size, %d", size)
		}
	}
	for _, mark := range []string{v.first, v.last, v.unknown} {
		if _, ok := v.ids[mark]; !ok {
			return fmt.Errorf("the vocabulary lacks %q", mark)
		}
	}
	t.First, t.Last, t.Unknown = v.ids[v.first], v.ids[v.last], v.ids[v.unknown]
	for _, added := range f.Added {
		if !added.Special {
			return fmt.Errorf("%q was added to the vocabulary, and only special tokens may be", added.Content)
		}
		delete(v.ids, added.Content)
	}
	if len(v.ids) == 0 {
		return errors.New("the vocabulary has only special tokens")
	}
	pieces := slices.Sorted(maps.Keys(v.ids))
	t.Pieces = flat.NewIndex[int32](pieces)
	for _, piece := range pieces {
		t.IDs, t.Longest = append(t.IDs, v.ids[piece]), max(t.Longest, int32(len(piece)))
		if v.scores != nil {
			t.Scores = append(t.Scores, v.scores[v.ids[piece]])
		}
	}
	return nil
}
