package packs

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A kafDocument is a file of JSemCor, in the KYOTO Annotation Format.
type kafDocument struct {
	Tokens []struct {
		ID       string `xml:"wid,attr"`
		Sentence string `xml:"sent,attr"`
		Text     string `xml:",chardata"`
	} `xml:"text>wf"`
	Terms []kafTerm `xml:"terms>term"`
}

type kafTerm struct {
	Lemma  string `xml:"lemma,attr"`
	Tokens []struct {
		ID string `xml:"id,attr"`
	} `xml:"span>target"`
	Words []kafReference `xml:"externalReferences>externalRef"`
}

// A kafReference names a word (jpn-11-犬-n) and, inside it, the word's senses
// (jpn-11-02084071-n).
type kafReference struct {
	Name   string         `xml:"reference,attr"`
	Senses []kafReference `xml:"externalRef"`
}

const kafPrefix = "jpn-11-"

func (synsets jaSynsets) parseJSemCor(m archive.Member) (document, error) {
	var d document
	var kaf kafDocument
	if err := xml.NewDecoder(strings.NewReader(m.Content)).Decode(&kaf); err != nil {
		return d, err
	}
	type place struct {
		text.Span
		passage int
	}
	places := make(map[string]place, len(kaf.Tokens))
	for i, token := range kaf.Tokens {
		if i == 0 || token.Sentence != kaf.Tokens[i-1].Sentence {
			d.passages = append(d.passages, lexicon.Passage{Doc: strings.TrimSuffix(m.Name, ".xml"), Coverage: lexicon.OnlySenses})
		}
		last := len(d.passages) - 1
		start := len(d.passages[last].Text)
		token.Text = strings.TrimSpace(token.Text)
		d.passages[last].Text += token.Text
		places[token.ID] = place{text.Span{Start: start, End: start + len(token.Text)}, last}
	}
	for _, term := range kaf.Terms {
		tag, tagged := synsets.tag(term)
		if !tagged || len(term.Tokens) == 0 {
			continue
		}
		first, hasFirst := places[term.Tokens[0].ID]
		last, hasLast := places[term.Tokens[len(term.Tokens)-1].ID]
		if !hasFirst || !hasLast || first.passage != last.passage {
			return d, fmt.Errorf("the term %s is not made of the tokens of one sentence", term.Lemma)
		}
		if len(tag.Senses) == 0 || first.Start >= last.End {
			d.lost++
			continue
		}
		tag.Span = text.Span{Start: first.Start, End: last.End}
		d.passages[first.passage].Tags = append(d.passages[first.passage].Tags, tag)
	}
	d.passages = slices.DeleteFunc(d.passages, func(p lexicon.Passage) bool { return p.Text == "" })
	for _, p := range d.passages {
		slices.SortStableFunc(p.Tags, func(x, y lexicon.Tag) int { return cmp.Compare(x.Start, y.Start) })
	}
	return d, nil
}

// tag gives those of a term's senses that the wordnet lists for its word, and
// whether it has any senses at all.
func (synsets jaSynsets) tag(term kafTerm) (tag lexicon.Tag, tagged bool) {
	for _, word := range term.Words {
		listed := strings.TrimPrefix(word.Name, kafPrefix)
		listed = jaLemma(listed[:max(0, strings.LastIndex(listed, "-"))])
		for _, sense := range word.Senses {
			tagged = true
			id := wordnet.ID(strings.TrimPrefix(sense.Name, kafPrefix))
			for _, lemma := range []string{term.Lemma, listed, listed + "する"} {
				if (tag.Lemma == "" || tag.Lemma == lemma) && slices.Contains(synsets[id].lemmas, lemma) {
					tag.Lemma, tag.Senses = lemma, lists.AppendNew(tag.Senses, lexicon.SenseID(id))
				}
			}
		}
	}
	return tag, tagged
}
