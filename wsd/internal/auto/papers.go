package auto

import "github.com/imichi-dev/imichi/wsd/internal/classify"

// paperSignals are the scores of the papers' classifiers. Those of the SVM and
// of Kang's co-occurrences are left out: beside "cues", they gain nothing.
var paperSignals = []signal{
	{
		name: "example", usual: 2,
		wording: "the words linked to it are more like those in the examples for this sense than for the runner-up",
		measure: scoreBy(classify.Example),
	},
	{
		name: "grammar", usual: 0.8,
		wording: "the sentence meets this sense's grammar conditions, which count for more than the runner-up's",
		against: "the sentence fails a grammar condition of the runner-up",
		measure: scoreBy(classify.Grammar),
	},
	{
		name: "valency", usual: 1.5,
		wording: "this sense fits the selectional restrictions better than the runner-up",
		measure: scoreBy(classify.Valency),
	},
	{
		name: "ontology", usual: 0.4,
		wording: "the paths between its concept and the words around it favour this sense over the runner-up",
		measure: pathLightness,
	},
}

func scoreBy(by classify.Classifier) func(*measurer, candidate) float32 {
	return func(m *measurer, c candidate) float32 { return m.Verdict(by).Scores[c.index] }
}

// pathLightness is how much less a sense's paths cost than the weakest relation.
// Measured from there, and within bounds, it keeps its scale when the relations
// change under a trained model.
func pathLightness(m *measurer, c candidate) float32 {
	const least, most = -2, 6
	cost := m.Paths.MeanCost(m.Instance, c.Sense)
	if len(m.Dict.Concepts.At(c.Sense)) == 0 || cost == 0 {
		return 0
	}
	return min(max(float32(m.Dict.Ontology.Ceiling())-cost, least), most)
}
