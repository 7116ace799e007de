package starter

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/wsd"
)

func TestCachedStarterAnswersAlikeWithoutTraining(t *testing.T) {
	dir, request := t.TempDir(), wsd.Request{Text: "She sat on the bank of the river."}
	first := must.Get(must.Get(Cached(dir)).Disambiguate(t.Context(), request))
	require.Equal(t, first, must.Get(must.Get(KnowledgeBase()).Disambiguate(t.Context(), request)))
	written := func() (times []time.Time) {
		for _, file := range must.Get(os.ReadDir(dir)) {
			times = append(times, must.Get(file.Info()).ModTime())
		}
		return times
	}
	before := written()
	require.Len(t, before, 2, "the ontology and one model")
	require.Equal(t, first, must.Get(must.Get(Cached(dir)).Disambiguate(t.Context(), request)))
	require.Equal(t, before, written())
}

// Others read a volume's Info while it trains.
func TestTrainingLeavesInfoAlone(t *testing.T) {
	knowledge := must.Get(Cached(""))
	v := knowledge.Volumes[0]
	before := v.Info
	must.Get(knowledge.Model(v.Name))
	require.Equal(t, before, v.Info)
	require.Positive(t, v.Describe().Senses)
	require.NotEmpty(t, v.Describe().Title)
}
