package kb

import (
	"context"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/kb/internal/equivalents"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// checkEquivalents refuses a language that the version has no lexicon for, or no labels in if labels answer.
func (knowledge *KnowledgeBase) checkEquivalents(langs []text.Lang, from *wsd.Model) error {
	byLabels := knowledge.IsLabelLexicon(from.Name)
	for i, lang := range langs {
		if !slices.Contains(languages.All(), lang) || slices.Index(langs, lang) < i {
			return wsd.Invalid(fmt.Sprintf("equivalents[%d]", i), "it must be one of %q, and each may be given once", languages.All())
		}
		if byLabels && !knowledge.HasLabels(lang) {
			return wsd.Invalid(fmt.Sprintf("equivalents[%d]", i), "the ontology has no labels in %s", lang)
		}
		if _, ok := knowledge.Defaults[lang]; !ok && !byLabels {
			return wsd.Invalid(fmt.Sprintf("equivalents[%d]", i), "the knowledge base has no lexicon for %s: import one", lang)
		}
	}
	return nil
}

// addEquivalents gives each sense of an answer its words in the default lexicons
// of some languages, other than the answer's own. A sense that has no synset gets
// that of its English equivalent.
func (knowledge *KnowledgeBase) addEquivalents(ctx context.Context, answer *wsd.Answer, langs []text.Lang, method wsd.Method) error {
	if len(langs) == 0 {
		return nil
	}
	if knowledge.IsLabelLexicon(answer.Lexicon) {
		knowledge.addLabelEquivalents(answer, langs)
		return nil
	}
	for _, lang := range langs {
		err := knowledge.linkSenses(ctx, answer, lang, func(source, target *equivalents.Lexicon, sense *wsd.SenseRef, pos text.POS) error {
			found, err := target.Equivalents(ctx, source, sense, pos, method != "" && method != wsd.Auto)
			if len(found) > 0 {
				setEquivalents(sense, lang, found)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return knowledge.linkSenses(ctx, answer, equivalents.Pivot, func(source, target *equivalents.Lexicon, sense *wsd.SenseRef, pos text.POS) error {
		if sense.Synset == "" {
			sense.Synset = target.Synset(source, sense, pos)
			sense.SynsetInferred = sense.Synset != ""
		}
		return nil
	})
}

func setEquivalents(sense *wsd.SenseRef, lang text.Lang, found []wsd.Equivalent) {
	if sense.Equivalents == nil {
		sense.Equivalents = map[text.Lang][]wsd.Equivalent{}
	}
	sense.Equivalents[lang] = found
}

// linkSenses calls link for each sense of an answer, if the version has a
// lexicon for lang, and that is not the answer's language.
func (knowledge *KnowledgeBase) linkSenses(ctx context.Context, answer *wsd.Answer, lang text.Lang,
	link func(source, target *equivalents.Lexicon, sense *wsd.SenseRef, pos text.POS) error,
) error {
	name, ok := knowledge.Defaults[lang]
	if !ok || lang == answer.Lang {
		return nil
	}
	source, err := knowledge.models[answer.Lexicon].linkable()
	if err != nil {
		return err
	}
	target, err := knowledge.models[name].linkable()
	if err != nil {
		return err
	}
	for _, w := range answer.Words {
		if err := ctx.Err(); err != nil {
			return err
		}
		if pos, err := text.ParsePOS(w.POS); err == nil && w.Sense != nil {
			if err := link(source, target, w.Sense, pos); err != nil {
				return err
			}
		}
	}
	return nil
}
