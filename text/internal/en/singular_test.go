package en

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestANounAndItsPluralHaveOneSingular(t *testing.T) {
	same := "field/fields burn/burns city/cities box/boxes lens/lenses gas/gases atlas/atlases house/houses thesis/theses larva/larvae fungus/fungi " +
		"stratum/strata vertex/vertices wolf/wolves child/children tomato/tomatoes cafe/cafés florbix/florbixes zorva/zorvae"
	for pair := range strings.FieldsSeq(same) {
		one, many, _ := strings.Cut(pair, "/")
		assert.Equal(t, Analyser{}.Singular(one), Analyser{}.Singular(many), pair)
	}
	for word := range strings.FieldsSeq("gas news mars glass cola series") {
		assert.Equal(t, word, Analyser{}.Singular(word))
	}
}
