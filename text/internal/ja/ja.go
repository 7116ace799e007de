// Package ja analyses Japanese, with kagome's IPA dictionary.
package ja

import (
	_ "embed"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

var (
	//go:embed morphology.tsv
	morphologyTSV string
	//go:embed morphemes.tsv
	morphemesTSV string
	//go:embed conjugations.tsv
	conjugationsTSV string
	//go:embed cases.tsv
	casesTSV string
	//go:embed respellings.tsv
	respellingsTSV string
)

// Analyser is the [text.Analyser] for Japanese.
var Analyser = pronouncer{headfinal.New(japanese{}, headfinal.Tables{
	Morphology: morphologyTSV, Morphemes: morphemesTSV, Cases: casesTSV, Conjugations: conjugationsTSV, Respellings: respellingsTSV,
})}

// pronouncer makes an analyser a [text.Pronouncer].
type pronouncer struct{ *headfinal.Analyser }

// japanese implements [headfinal.Language].
type japanese struct{}

func (japanese) Lang() text.Lang { return "ja" }
