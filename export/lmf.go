package export

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/imichi-dev/imichi/internal/formats/lmf"
	"github.com/imichi-dev/imichi/kb"
)

// wordnets writes as WN-LMF each lexicon, and the labels of each language that has none.
func wordnets(ctx context.Context, w io.Writer, knowledge *kb.KnowledgeBase) error {
	if len(knowledge.Volumes)+len(knowledge.Ontology.Languages()) == 0 {
		return errors.New("a wordnet needs words, and this version has no lexicon and no labels; export it as tables or SKOS")
	}
	out := lmf.NewWriter(w, knowledge.Ontology, string(knowledge.Version))
	for _, v := range knowledge.Volumes {
		lex, err := knowledge.Lexicon(v.Name)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if err := out.Write(lex); err != nil {
			return err
		}
	}
	for _, lang := range knowledge.Ontology.Languages() {
		if slices.ContainsFunc(knowledge.Volumes, func(v *kb.Volume) bool { return string(v.Lang) == lang }) {
			continue
		}
		if err := errors.Join(out.Write(lmf.FromLabels(knowledge.Ontology, lang)), ctx.Err()); err != nil {
			return err
		}
	}
	return out.Close()
}
