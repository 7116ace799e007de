package corpus

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/lexicon"
)

func FuzzParse(f *testing.F) {
	f.Add("chat\tabc\tchosen\t0-2=name 3-5=otter%1:05:00::#abcdefgh|1.2#bbbbbbbb\r\n# a comment\ngsd\tdef\trandom\t\n")
	f.Fuzz(func(t *testing.T, content string) {
		rows, err := Parse(content)
		if err != nil {
			return
		}
		again, err := Parse(Format(rows))
		require.NoError(t, err)
		assert.Equal(t, rows, again)
	})
}

func TestParseNamesTheLine(t *testing.T) {
	for row, want := range map[string]string{
		"chat abc picked":                   "random, chosen or seen",
		"chat abc random 0-2=person":        `"0-2=person" is neither`,
		"chat abc random 0-2=name 1-3=name": "begins before the last one ends",
	} {
		_, err := Parse("#\n" + row)
		require.ErrorContains(t, err, "line 2: ")
		assert.ErrorContains(t, err, want)
	}
}

func TestResolverFollowsSenses(t *testing.T) {
	sense := func(entry, number, gloss string) lexicon.Sense {
		return lexicon.Sense{ID: lexicon.SenseID(entry + "." + number), Entry: entry, Lemma: "獺", Gloss: gloss}
	}
	r := NewResolver([]lexicon.Sense{sense("1", "1", "liar"), sense("1", "2", "otter"), sense("2", "1", "otter"), sense("3", "1", "pelt")})
	for _, c := range []struct {
		labelled lexicon.Sense
		want     lexicon.SenseID
	}{
		{sense("2", "1", "otter"), "2.1"},
		{sense("1", "1", "otter"), "1.2"}, // renumbered, and its old id is another sense's
		{sense("1", "3", "pelt"), "3.1"},  // moved to another entry
		{sense("4", "1", "otter"), ""},    // two entries fit equally
		{sense("1", "1", "fibber"), ""},   // reworded
	} {
		p, err := r.Passage(Row{Labels: []Label{{Start: 1, End: 2, Senses: []SenseRef{Ref(&c.labelled)}}}}, "大獺")
		require.NoError(t, err)
		if c.want == "" {
			assert.Equal(t, lexicon.Passage{Text: "大獺", Coverage: lexicon.SomeWords}, p)
			continue
		}
		require.Len(t, p.Tags, 1)
		assert.Equal(t, []any{"獺", c.want, lexicon.AllWords}, []any{p.Text[p.Tags[0].Start:p.Tags[0].End], p.Tags[0].Senses[0], p.Coverage})
	}
	assert.Equal(t, 2, r.Lost)

	_, err := r.Passage(Row{Labels: []Label{{Start: 1, End: 3, Kind: lexicon.Name}}}, "大獺")
	assert.ErrorContains(t, err, "outside the text")
}
