// Package wordnettest makes small invented wordnets for tests.
package wordnettest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/must"
)

// Files gives the files of a wordnet that is described a synset a line:
//
//	2-n noun.animal | otter river_dog | @ 1-n + 1-v | a beast that swims
//
// A word's senses are numbered in the order of the lines.
func Files(synsets ...string) map[string]string {
	files, numbers, lexnames := map[string]string{"frames.vrb": ""}, map[string]int{}, []string{}
	suffixes := map[string]string{"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
	for _, suffix := range suffixes {
		files["data."+suffix] = ""
	}
	for i, synset := range synsets {
		parts := strings.Split(synset, "|")
		head, words, pointers := strings.Fields(parts[0]), strings.Fields(parts[1]), strings.Fields(parts[2])
		offset, letter, _ := strings.Cut(string(ID(head[0])), "-")
		if !slices.Contains(lexnames, head[1]) {
			files["lexnames"] += fmt.Sprintf("%02d\t%s\t1\n", len(lexnames), head[1])
			lexnames = append(lexnames, head[1])
		}
		file := slices.Index(lexnames, head[1])
		line := fmt.Sprintf("%s %02d %s %02x", offset, file, letter, len(words))
		for _, word := range words {
			numbers[word+letter]++
			line += fmt.Sprintf(" %s %x", word, i%16)
			files["index.sense"] += fmt.Sprintf("%s%%%d:%02d:%02d:: %s %d 0\n", word, 1+strings.Index("nvar", letter), file, i%16, offset, numbers[word+letter])
		}
		line += fmt.Sprintf(" %03d", len(pointers)/2)
		for pointer := range slices.Chunk(pointers, 2) {
			line += fmt.Sprintf(" %s %s 0000", pointer[0], strings.Replace(string(ID(pointer[1])), "-", " ", 1))
		}
		if letter == "v" {
			line += " 00"
		}
		files["data."+suffixes[letter]] += line + " |" + parts[3] + "\n"
	}
	return files
}

// New parses the wordnet that [Files] gives. It panics on a fault.
func New(synsets ...string) *wordnet.Database {
	return must.Get(wordnet.Parse(Files(synsets...)))
}

// ID gives the full id of a synset that is described as, say, 2-n.
func ID(short string) wordnet.ID { return wordnet.ID(fmt.Sprintf("%010s", short)) }
