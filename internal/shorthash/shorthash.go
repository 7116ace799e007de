// Package shorthash lets our tables point at a dictionary's senses and a
// corpus's sentences without holding their text.
package shorthash

import (
	"crypto/sha256"
	"encoding/base32"
)

// Sense identifies a sense by what it says, and so outlasts renumbering. It has 40 bits, so
// that a sense that is gone is taken for one of 250,000 others once in four million times.
func Sense(lemma, gloss string) string { return hash(lemma+"\t"+gloss, 8) }

// Sentence identifies a sentence, exactly as written, within its source.
func Sentence(sentence string) string { return hash(sentence, 12) }

var alphabet = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

func hash(s string, length int) string {
	sum := sha256.Sum256([]byte(s))
	return alphabet.EncodeToString(sum[:])[:length]
}
