package subword

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/imichi-dev/imichi/text"
)

// unigram has the settings of a SentencePiece model (Kudo, 2018).
type unigram struct {
	Rules        rules
	UnknownScore float64
}

// wordStart stands for the space before a word.
const wordStart = "▁"

func (t *Tokenizer) splitUnigram(s string) (tokens []Token) {
	var w word
	add := func(normalised string, start, size int) {
		for _, r := range normalised {
			if unicode.IsSpace(r) || string(r) == wordStart {
				tokens = t.appendLikeliestPieces(tokens, &w)
				w.reset()
			}
			if unicode.IsSpace(r) {
				continue
			}
			if len(w.bytes) == 0 && string(r) != wordStart {
				w.add(wordStart, text.Span{Start: start, End: start + size})
			}
			w.add(string(r), text.Span{Start: start, End: start + size})
		}
	}
	// The reference tries a whole grapheme cluster only if it is shorter than this, in bytes.
	const longCluster = 6
	for start, state := 0, -1; start < len(s); {
		var cluster string
		cluster, _, _, state = uniseg.FirstGraphemeClusterInString(s[start:], state)
		if replacement, ok := t.Unigram.Rules.replace(cluster); ok && len(cluster) < longCluster {
			add(replacement, start, len(cluster))
			start += len(cluster)
			continue
		}
		for character := range strings.SplitSeq(cluster, "") {
			replacement, _ := t.Unigram.Rules.replace(character)
			add(replacement, start, len(character))
			start += len(character)
		}
	}
	return t.appendLikeliestPieces(tokens, &w)
}

// A step is the last piece of the best way to spell a word up to some byte.
type step struct {
	score   float64
	start   int
	id      int32
	reached bool
}

// appendLikeliestPieces finds them by Viterbi's algorithm. A run of unknown characters is one token.
func (t *Tokenizer) appendLikeliestPieces(tokens []Token, w *word) []Token {
	spelling := string(w.bytes)
	best := make([]step, len(spelling)+1)
	for start, first := range spelling {
		offer := func(end int, id int32, score float64) {
			if score += best[start].score; !best[end].reached || score > best[end].score {
				best[end] = step{score, start, id, true}
			}
		}
		for end := start + 1; end <= min(len(spelling), start+max(int(t.Longest), utf8.UTFMax)); end++ {
			if end < len(spelling) && !utf8.RuneStart(spelling[end]) {
				continue
			}
			if piece := t.Pieces.Find(spelling[start:end]); piece >= 0 {
				offer(end, t.IDs[piece], t.Scores[piece])
			} else if end == start+utf8.RuneLen(first) {
				offer(end, t.Unknown, t.Unigram.UnknownScore)
			}
		}
	}
	before := len(tokens)
	for end := len(spelling); end > 0; {
		id, start := best[end].id, best[end].start
		for id == t.Unknown && start > 0 && best[start].id == t.Unknown {
			start = best[start].start
		}
		tokens, end = append(tokens, w.token(id, start, end)), start
	}
	slices.Reverse(tokens[before:])
	return tokens
}
