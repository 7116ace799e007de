package learn_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/formats/wordnet/wordnettest"
	"github.com/imichi-dev/imichi/kb"
)

func TestOwnRules(t *testing.T) {
	for name, content := range map[string]string{
		"rules.tsv": tabs("# mine\nlang, case, dependent, relation\nko, object, , agent\n, object, 056, -\n, で|object, 0|9, Has Member\n"),
		"rules.csv": "\uFEFFRelation,Case,Dependent,Lang\r\nagent,을,,ko\r\n-,object,056,\r\n,,,\r\nhas-member,で | を,0|9,\r\n",
	} {
		counts, err := run("子供が川で魚を食べる。\n물고기를 먹는다.", learn.Options{Rules: file(t, name, content)})
		require.NoError(t, err)
		require.Equal(t, "311 agent 056 1; 311 has-member 016 1", describe(counts), name)
		require.Equal(t, 2, counts.NoRule)
	}
}

func TestARuleMayReverseItsRelation(t *testing.T) {
	counts, err := run("川の魚", learn.Options{Rules: file(t, "rules.tsv", tabs("case, relation, direction\nの, contains, Reverse\n"))})
	require.NoError(t, err)
	require.Equal(t, []graph.Relation{{Source: "016", Type: "contains", Target: "056", Count: 1, Evidence: "ja:川の魚=1"}}, counts.Relations(0))
}

func TestBadRules(t *testing.T) {
	for content, want := range map[string]string{
		"case, relation\n":                            "there are no rules",
		"case, target, relation\n":                    `line 1: the header has "target"`,
		"case, pos\n":                                 "line 1: the header needs",
		"case, relation\n\nを, eats\n":                 `line 3: the ontology has no counted relation "eats"`,
		"case, relation\nを, is-a\n":                   "line 2: the ontology has no counted relation",
		"case, relation\nを\n":                         "line 2: a rule needs",
		"case, relation\nを, theme, 5\n":               `line 2: "5" is under no heading`,
		"case, relation, governor\nを, theme, 5600\n":  `line 2: the ontology has no concept "5600"`,
		"case, relation, hierarchy\nを, theme, uat\n":  `line 2: the hierarchy must be "starter"`,
		"case, relation, direction\nを, theme, back\n": `line 2: the direction must be "reverse"`,
		"case, relation, lang\nを, theme, fr\n":        `line 2: there is no language "fr"`,
		"case, relation, pos\nを, theme, vb\n":         "line 2: the part of speech",
	} {
		_, err := run("魚を食べる。", learn.Options{Rules: file(t, "rules.tsv", tabs(content))})
		require.ErrorContains(t, err, "rules.tsv: "+want)
	}
}

func TestRulesKeepToTheirHierarchy(t *testing.T) {
	// The same codes, as in a thesaurus of astronomy: 5 is no class of people here.
	other := knowledgeOver(tabs("code, parent, label:en\n5, , stars\n505, 5, dwarfs\n016, , comets\n056, , moons\n" +
		"307, , orbits\n311, , accretion\n914, , dust\n963, , lenses\n994, , probes\n"))
	edited := knowledgeOver(starterConcepts() + "X1\t5\trobots\t\t\n")
	const (
		byConcept = "311 agent 505 1; 311 instrument 963 1"
		byCase    = "311 agent 016 1; 311 agent 505 1; 311 location 963 1"
	)
	printed, own := file(t, "printed.tsv", learn.DefaultRules), file(t, "own.tsv", tabs("case, dependent, relation\nsubject, 5, reason\n"))
	for _, c := range []struct {
		knowledge            *kb.KnowledgeBase
		rules, want, warning string
	}{
		{knowledge(), "", byConcept, "^$"},
		{edited, printed, byConcept, "^$"},
		{other, "", byCase, "by case alone"},
		{other, printed, byCase, `printed.tsv: .* without the \d+ rules`},
		{other, own, "311 reason 505 1", "^$"},
	} {
		warning := ""
		counts, err := learn.Run(t.Context(), c.knowledge, learn.Options{
			Inputs: []string{file(t, "text.txt", "子供が箸で食べる。\n川が食べる。")}, Rules: c.rules, Warn: func(message string) { warning += message },
		})
		require.NoError(t, err)
		require.Equal(t, c.want, describe(counts))
		require.Regexp(t, c.warning, warning)
	}
	_, err := learn.ParseRules("case,relation,hierarchy\nsubject,agent,Starter\n", other.Ontology)
	require.ErrorContains(t, err, "every rule is for the starter's hierarchy")
}

func TestWordNet(t *testing.T) {
	db := wordnettest.New(
		"1-n noun.object   | river | %m 2-n | a stream containing many small fish",
		"2-n noun.animal   | fish  | %p 2-n | a swimmer",
		"3-n noun.artifact | boat  | %s 2-n | a craft operated by a child",
		"4-n noun.person   | child |        | one who invented the fork; the owner of a florbix",
	)
	o, concepts := knowledge().Ontology, map[*wordnet.Synset]graph.ID{}
	for i, code := range []graph.Code{"016", "056", "994", "505"} {
		concepts[db.Synsets[i]], _ = o.Lookup(code)
	}
	lex, err := knowledge().Volumes[0].Lexicon()
	require.NoError(t, err)
	english, err := learn.NewReader(lex, o)
	require.NoError(t, err)
	counts := learn.NewCounts(learn.BuiltInRules(o))
	counts.AddWordNet(db, concepts, english)
	require.Equal(t, "016 contains 056 1; 016 has-member 056 1; 056 material-of 994 1; 505 inventor-of 963 1; 994 operated-by 505 1", describe(counts))
	require.Equal(t, graph.Evidence("en:boat operated by child=1"), counts.Relations(0)[4].Evidence)
}
