package learn_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text"
)

func TestPairsAreWrittenAsPhrases(t *testing.T) {
	for want, p := range map[string][4]string{
		"ご飯を食べる": {"ja", "食べる", "を", "ご飯"}, "赤い 花": {"ja", "花", "modifier", "赤い"},
		"밥을 먹다": {"ko", "먹다", "를", "밥"}, "배를 먹다": {"ko", "먹다", "를", "배"}, "물이 흐르다": {"ko", "흐르다", "이", "물"},
		"칼로 자르다": {"ko", "자르다", "으로", "칼"}, "손으로 잡다": {"ko", "잡다", "으로", "손"}, "강에서 놀다": {"ko", "놀다", "에서", "강"},
		"dog bark": {"en", "bark", "subject", "dog"}, "cut with knife": {"en", "cut", "with", "knife"},
	} {
		pair := learn.Pair{Lang: text.Lang(p[0]), Governor: p[1], Case: text.Case(p[2]), Dependent: p[3], Count: 2}
		require.EqualValues(t, p[0]+":"+want+"=2", learn.Evidence([]learn.Pair{pair}, 1))
	}
}

// Rare pairs are forgotten, but not a common one, nor the only one of its language.
func TestCommonPairsOutlastRareOnes(t *testing.T) {
	o := knowledge().Ontology
	eating, _ := o.Lookup("311")
	fish, _ := o.Lookup("056")
	triple := func(lang text.Lang, object text.Case, noun string) learn.Triple {
		return learn.Triple{
			Lang: lang, Case: object,
			Governor:  learn.Word{Lemma: text.Lemma{Spelling: "eat", POS: text.Verb}, Shares: []learn.Share{{Concept: eating, Part: 1}}},
			Dependent: learn.Word{Lemma: text.Lemma{Spelling: noun}, Shares: []learn.Share{{Concept: fish, Part: 1}}},
		}
	}
	rules := learn.BuiltInRules(o)
	testkit.Property(t, func(t *rapid.T) {
		counts, gaps := learn.NewCounts(rules), rapid.SliceOfN(rapid.IntRange(0, 20), 2, 40).Draw(t, "gaps")
		counts.Add(triple("ja", "を", "鯛"))
		for i, gap := range gaps {
			counts.Add(triple("en", "object", "cod"))
			for j := range gap {
				counts.Add(triple("en", "object", fmt.Sprint(i, "-", j)))
			}
		}
		for _, pairs := range counts.All() {
			require.LessOrEqual(t, len(pairs), 65)
			require.EqualValues(t, fmt.Sprintf("en:eat cod=%d|ja:鯛をeat=1", len(gaps)), learn.Evidence(pairs, 1))
		}
		require.Len(t, counts.Relations(0), 1)
	})
}
