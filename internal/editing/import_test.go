package editing_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

const addWeir = `{"op": "add-sense", "lexicon": "en", "sense": "weir.1", "lemma": "weir", "pos": "noun", "gloss": "a low dam", "concepts": ["01"]}`

func wantSampleEdits(t *testing.T, knowledge *kb.KnowledgeBase) {
	t.Helper()
	assert.Empty(t, editing.Unapplied(knowledge))
	assert.Equal(t, "bank.2 00 riverside", answerFor(t, knowledge, flood, "bank"))
	assert.Equal(t, "bank.1 F1 lender", answerFor(t, knowledge, "The bank lends money.", "bank"))
	assert.Equal(t, 5.0, count(knowledge, "31", "agent", "F1"))
}

func TestTheNextImportTrainsOnEditsAndARevertStillUndoesThem(t *testing.T) {
	s := newSite(t)
	s.publish(editing.Draft{Edits: append(sampleEdits(t), parse(t, addWeir, `{"op": "gloss", "lexicon": "en", "sense": "river.1", "gloss": "a flow"}`)...)})
	assert.False(t, must.Get(s.active().Model("en")).TrainedOn(flood))
	s.reimport(importer.Options{})
	trained := s.active()
	assert.True(t, must.Get(trained.Model("en")).TrainedOn(flood))
	assert.Equal(t, river().Volumes[0].SourceDigest, trained.Volumes[0].SourceDigest)
	wantSampleEdits(t, trained)
	_, _, err := importer.Build(t.Context(), trained, importer.Options{})
	assert.ErrorIs(t, err, importer.ErrNothing)
	s.reimport(changedRiver(t))
	assert.Equal(t, trained.Version, s.active().Version)

	s.revert(1)
	m := must.Get(s.active().Model("en"))
	assert.Empty(t, m.Lookup("weir"))
	assert.Equal(t, []string{"a wide stream", "70 finance"}, []string{m.Lookup("river")[0].Gloss, m.Lookup("bank")[0].Concept.String()})
	_, err = s.try(editing.Draft{Edits: parse(t, `{"op": "gloss", "lexicon": "en", "sense": "weir.1", "gloss": "x"}`)})
	assert.ErrorContains(t, err, "no such sense")
	s.reimport(importer.Options{})
	assert.Equal(t, river().Version, s.active().ImportedVersion())
}

func TestEditsOutliveAnyImportUntilTheyAreRemoved(t *testing.T) {
	s := newSite(t)
	s.publish(editing.Draft{Edits: sampleEdits(t)})
	options := changedRiver(t, "coins and notes", "cash", "shore\t물가", "bankside\t강가", "00\t6", "00\t9")
	s.reimport(options)
	wantSampleEdits(t, s.active())
	assert.Equal(t, []any{9.0, "강가"}, []any{count(s.active(), "30", "location", "00"), concept(t, s.active(), "00").Labels["ko"]})
	options.Replace = true
	s.reimport(options)
	wantSampleEdits(t, s.active())

	options = changedRiver(t)
	options.Remove = []string{"edits"}
	assert.Equal(t, importer.Removed, s.reimport(options).Layers[0].Action)
	assert.Equal(t, river().Version, s.active().Version)
}

func TestAnEditThatAnImportMakesImpossibleIsReportedAndKept(t *testing.T) {
	for name, test := range map[string]struct {
		changes   []string
		unapplied []int // of the sample's edits
	}{
		"a concept goes":                {[]string{"00\t0\tshore", "02\t0\tshore", "\t00\t", "\t02\t", "00\tcontains", "02\tcontains"}, []int{0}},
		"two codes are exchanged":       {[]string{"shore\t물가", "water\t물", "water\t물", "shore\t물가"}, []int{0}},
		"an added code is taken":        {[]string{"71\t7\t", "F1\t7\tfarm\t농장\n71\t7\t"}, []int{1, 2, 3}},
		"a sense goes":                  {[]string{"bank.2", "bank.3"}, []int{4}},
		"two senses exchange their ids": {[]string{"bank.1", "bank.2", "bank.2", "bank.1"}, []int{3, 4}},
		"an id passes to another word":  {[]string{"bank.1\tbank", "bank.1\ttill"}, []int{3}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.publish(editing.Draft{Edits: sampleEdits(t)})
			report := s.reimport(changedRiver(t, test.changes...))
			var unapplied []int
			for _, c := range editing.Unapplied(s.active()) {
				unapplied = append(unapplied, c.Index)
				assert.Contains(t, fmt.Sprint(report.Findings), c.Thing+", is kept but does not apply")
			}
			assert.Equal(t, test.unapplied, unapplied)
			assert.Len(t, editing.History(s.active(), editing.Filter{})[0].Changes, 5)

			// A later edit may use a code in its new meaning.
			s.edit(`{"op": "label", "concept": "01", "lang": "ja", "text": "何か"}`)
			assert.Len(t, editing.Unapplied(s.active()), len(unapplied))
			s.revert(2)
			s.reimport(changedRiver(t))
			wantSampleEdits(t, s.active())
		})
	}
}

func TestEditsThatComeDuringAnImportGoOnTopOfIt(t *testing.T) {
	s := newSite(t)
	base := s.active()
	built, _, err := importer.Build(t.Context(), base, changedRiver(t, "00\t6", "00\t9", "coins and notes", "cash"))
	require.NoError(t, err)
	s.publish(editing.Draft{Edits: sampleEdits(t)})
	must.Get(editing.PublishImport(t.Context(), s.Target, built, base, base.Version))
	wantSampleEdits(t, s.active())
	assert.Equal(t, built.Version, s.active().ImportedVersion())

	_, err = editing.PublishImport(t.Context(), s.Target, river(), base, base.Version)
	assert.ErrorIs(t, err, store.ErrConflict, "another import came between")
}

func TestExportsHaveTheEditsAndTheirTextStaysText(t *testing.T) {
	const odd = `=1+1 <b>&amp;</b> "q" \ | ' ; ]]> 007`
	quoted := string(must.Get(json.Marshal(odd)))
	s := newSite(t)
	s.publish(editing.Draft{Edits: sampleEdits(t)})
	s.edit(addWeir,
		`{"op": "label", "concept": "3", "lang": "en", "text": `+quoted+`}`,
		`{"op": "gloss", "lexicon": "en", "sense": "river.1", "gloss": `+quoted+`}`)
	knowledge := s.active()
	for _, format := range []export.Format{export.TSV, export.CSV, export.XLSX, export.SKOS} {
		dir := filepath.Join(t.TempDir(), "out")
		paths := must.Get(export.Write(t.Context(), dir, knowledge, format))
		options := importer.Options{Sources: []string{dir}}
		if format == export.SKOS {
			options.Sources = paths
		}
		again, _, err := importer.Build(t.Context(), nil, options)
		require.NoError(t, err, format)
		assert.True(t, slices.ContainsFunc(again.Ontology.Concepts(), func(c graph.Concept) bool { return c.Labels["en"] == odd }), format)
		if format == export.SKOS {
			continue
		}
		m := must.Get(again.Model("en"))
		assert.Equal(t, knowledge.Ontology.Digest(), again.Ontology.Digest(), format)
		assert.Equal(t, []any{odd, "a low dam", true}, []any{m.Lookup("river")[0].Gloss, m.Lookup("weir")[0].Gloss, m.TrainedOn(flood)}, format)

		// Over the store that it came from, the edits find themselves made.
		s.reimport(options)
		wantSampleEdits(t, s.active())
		assert.Equal(t, knowledge.Ontology.Digest(), s.active().Ontology.Digest(), format)
	}
	written := func(format export.Format) string {
		return string(must.Get(os.ReadFile(must.Get(export.Write(t.Context(), t.TempDir(), knowledge, format))[0])))
	}
	const escaped = "=1+1 &lt;b&gt;&amp;amp;&lt;/b&gt;"
	testkit.Contains(t, written(export.GraphML), escaped)
	testkit.Contains(t, written(export.LMF), escaped, "a low dam")
}
