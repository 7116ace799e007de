package kb

import (
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// LabelLexicon names the lexicon whose words are the ontology's labels in a language. Every
// version has one for each language. It is derived when it is first needed, and is no volume.
func LabelLexicon(lang text.Lang) string { return edit.LabelLexicon(lang) }

// IsLabelLexicon reports whether a name is that of a [LabelLexicon], and of no volume.
func (knowledge *KnowledgeBase) IsLabelLexicon(name string) bool {
	return knowledge.labelLang(name) != ""
}

func (knowledge *KnowledgeBase) labelLang(name string) text.Lang {
	for lang := range knowledge.labels {
		if name == LabelLexicon(lang) && knowledge.models[name] == nil {
			return lang
		}
	}
	return ""
}

func (knowledge *KnowledgeBase) addLabelLexicons() {
	o := knowledge.Ontology
	knowledge.labels = map[text.Lang]func() (*wsd.Model, error){}
	for _, lang := range languages.All() {
		knowledge.labels[lang] = sync.OnceValues(func() (*wsd.Model, error) {
			m, err := wsd.OpenLabels(LabelLexicon(lang), lang, o)
			// Labels borrow the encoder of their language's first lexicon that has one.
			if i := slices.IndexFunc(knowledge.Volumes, func(v *Volume) bool { return v.Lang == lang && v.Encoder != nil }); i >= 0 && err == nil {
				err = knowledge.encoders.giveTo(m, knowledge.Volumes[i])
			}
			return m, err
		})
	}
}

// Labels opens a language's [LabelLexicon], once, with its corrections.
func (knowledge *KnowledgeBase) Labels(lang text.Lang) (*wsd.Model, error) {
	l, ok := knowledge.correctedLabels[lang]
	if !ok {
		return nil, noSuchLanguage()
	}
	return l.amended()
}

func noSuchLanguage() error { return wsd.Invalid("lang", "it must be one of %q", languages.All()) }

// HasLabels reports whether the ontology has labels in a language that text can be tagged in.
func (knowledge *KnowledgeBase) HasLabels(lang text.Lang) bool {
	o := knowledge.Ontology
	if slices.ContainsFunc(o.Languages(), func(tag string) bool { return text.Lang(tag).Primary() == lang }) {
		return slices.Contains(languages.All(), lang)
	}
	if !o.HasDetails() {
		return false
	}
	m, err := knowledge.Labels(lang) // there may be alternative labels alone
	return err == nil && m.Labels() > 0
}

// DefaultLexicon names the lexicon that answers for a language when none is named, or is
// empty. That is the one in Defaults, unless there is none, or only the starter's,
// left over from before a thesaurus took the place of its concepts. Then it is the [LabelLexicon].
func (knowledge *KnowledgeBase) DefaultLexicon(lang text.Lang) string {
	name := knowledge.Defaults[lang]
	if (name == "" || knowledge.isLeftOver(name, lang)) && knowledge.HasLabels(lang) {
		return LabelLexicon(lang)
	}
	return name
}

// isLeftOver reports whether a lexicon is the starter's, with nothing added, and has lost most of its concepts.
func (knowledge *KnowledgeBase) isLeftOver(name string, lang text.Lang) bool {
	if name != string(lang)+"-starter" || slices.ContainsFunc(knowledge.Layers, func(l *Layer) bool { return l.Over == name }) {
		return false
	}
	m, err := knowledge.Model(name)
	return err == nil && m.Filed() < 0.5 // whoever opens it to answer reports the error
}

// LexiconNames lists the lexicons that a request may name: the volumes, then the labels of each language that has any.
func (knowledge *KnowledgeBase) LexiconNames() []string {
	var names []string
	for _, v := range knowledge.Volumes {
		names = append(names, v.Name)
	}
	for _, lang := range languages.All() {
		if name := LabelLexicon(lang); !slices.Contains(names, name) && knowledge.HasLabels(lang) {
			names = append(names, name)
		}
	}
	return names
}

// addLabelEquivalents gives each concept of an answer its preferred labels in other languages.
func (knowledge *KnowledgeBase) addLabelEquivalents(answer *wsd.Answer, langs []text.Lang) {
	o := knowledge.Ontology
	for _, w := range answer.Words {
		if w.Sense == nil {
			continue
		}
		id, _ := o.Lookup(w.Sense.Concept.Code) // it came from this ontology
		for _, lang := range langs {
			if label := o.LabelIn(id, string(lang)); label != "" && lang != answer.Lang {
				setEquivalents(w.Sense, lang, []wsd.Equivalent{{Lemma: label, Sense: w.Sense.ID, Score: 1}})
			}
		}
	}
}
