package corpus

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A TaggedText is a [lexicon.Passage], with numbers for its text and its senses.
type TaggedText struct {
	Text     TextNo
	Coverage lexicon.Coverage
	Sample   lexicon.Sample
	Tags     []Tag
	// Document is the hash of its document's name, or else of its text. Validation
	// keeps a document's texts together.
	Document passage.Key
}

// A Tag stands for a [lexicon.Tag].
type Tag struct {
	text.Span
	Kind   lexicon.TagKind
	Senses []dict.SenseNo
}

func readTags(p *lexicon.Passage, no TextNo, d *dict.Table) TaggedText {
	t := TaggedText{Text: no, Coverage: p.Coverage, Sample: p.Sample, Document: passage.KeyOf(cmp.Or(p.Doc, p.Text))}
	for _, tag := range p.Tags {
		own := Tag{Span: tag.Span, Kind: tag.Kind}
		for _, id := range tag.Senses {
			// Where words share an id, the tag's lemma says which is meant.
			if sharing := d.SensesWithID(id); len(sharing) > 0 {
				i := slices.IndexFunc(sharing, func(s dict.SenseNo) bool { return text.Fold(d.Lemma(s)) == text.Fold(tag.Lemma) })
				own.Senses = append(own.Senses, sharing[max(i, 0)])
			}
		}
		if own.Kind == lexicon.Word && len(own.Senses) == 0 {
			own.Kind = lexicon.Missing
		}
		t.Tags = append(t.Tags, own)
	}
	return t
}

// enoughRunningTags is how many tags fully tagged text needs for weights of its
// own to be learned. Less of it is pooled with the other tagged text.
const enoughRunningTags = 5000

// keepFullest leaves a text that is tagged in full with that tagging alone, the
// last if there are several. Any other would give its answers away in validation.
// It gives those texts, and sorts the tagged texts.
func (c *Corpus) keepFullest() (complete map[TextNo]bool) {
	complete = map[TextNo]bool{}
	var kept []TaggedText
	tags := 0
	for _, t := range slices.Backward(c.Tagged) {
		if t.Coverage == lexicon.AllWords && !complete[t.Text] {
			kept, complete[t.Text], tags = append(kept, t), true, tags+len(t.Tags)
		}
	}
	c.Tagged = slices.Concat(kept, slices.DeleteFunc(c.Tagged, func(t TaggedText) bool { return complete[t.Text] }))
	slices.SortStableFunc(c.Tagged, func(a, b TaggedText) int { return cmp.Compare(a.Text, b.Text) })
	c.HasRunningText = tags >= enoughRunningTags
	return complete
}
