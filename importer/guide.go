package importer

import (
	"fmt"

	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/coding"
	"github.com/imichi-dev/imichi/internal/source"
)

// codePack gives the pack's senses their concepts, and says in a line how that went.
func (b *build) codePack(pack *packs.Result) (string, error) {
	anchors, err := b.anchors()
	if err != nil {
		return "", err
	}
	guide, err := b.guide(anchors)
	if err != nil {
		return "", fmt.Errorf("the starter: %w", err)
	}
	if len(guide.UserAnchors)+len(guide.Anchors) == 0 {
		b.src.Findings.Add(source.LeftOut, source.Place{File: "pack " + pack.Lexicon.Name},
			"its senses get no concepts, so the methods that use them abstain: the ontology is not the starter's, and there are no anchors; add an anchors table, or a codes table for the pack")
		return "no concept codes", nil
	}
	b.progress("%s: coding senses", pack.Lexicon.Name)
	return guide.Code(pack).String(), nil
}

// guide holds the user's anchors. If the ontology is the starter's, edited or
// not, it has the starter's words, anchors and reviewed codes too.
func (b *build) guide(anchors []source.Anchor) (coding.Guide, error) {
	own := coding.Guide{Ontology: b.ontology, UserAnchors: anchors}
	if b.Starter == nil {
		return own, nil
	}
	starter := b.readStarter(coding.Tables()...)
	o := starter.Ontology(nil)
	if o == nil || !DescentOf(b.ontology, o).Descends() {
		return own, starter.Findings.Err()
	}
	guide := coding.NewGuide(starter, o)
	guide.Ontology, guide.UserAnchors = b.ontology, anchors
	return guide, starter.Findings.Err()
}
