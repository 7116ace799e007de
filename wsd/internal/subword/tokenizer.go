// Package subword cuts text into the pieces that a pretrained encoder knows, by
// WordPiece or by SentencePiece's unigram model, and tells where each lies.
//
// It gives the ids that Hugging Face's tokenizers library does, except that the
// name of a special token, such as [SEP], is text like any other.
package subword

import (
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/text"
)

// A Tokenizer is a vocabulary with its rules, in a form that can be stored.
type Tokenizer struct {
	Pieces      flat.Index[int32]
	IDs         []int32   // by piece
	Scores      []float64 // by piece: its log probability; empty for WordPiece
	Longest     int32     // piece, in bytes
	Unknown     int32     // the id of what no piece spells
	First, Last int32     // the ids that go before and after a text

	WordPiece wordPiece
	Unigram   unigram
}

// A Token is a piece, and the bytes of the text that it stands for.
type Token struct {
	ID int32
	text.Span
}

// Split gives a text's tokens, in order.
func (t *Tokenizer) Split(s string) []Token {
	if len(t.Scores) > 0 {
		return t.splitUnigram(s)
	}
	return t.splitWordPiece(s)
}

// A word is a stretch of normalised text that no piece crosses the ends of.
type word struct {
	bytes   []byte
	origins []text.Span // by byte
}

func (w *word) add(s string, origin text.Span) {
	w.bytes = append(w.bytes, s...)
	for range len(s) {
		w.origins = append(w.origins, origin)
	}
}

func (w *word) reset() { w.bytes, w.origins = w.bytes[:0], w.origins[:0] }

func (w *word) token(id int32, start, end int) Token {
	return Token{id, text.Span{Start: w.origins[start].Start, End: w.origins[end-1].End}}
}
