// Package lmf reads and writes wordnets in the Global WordNet Association's
// WN-LMF. It reads versions 1.0 to 1.4, and writes 1.1.
//
// Each wordnet becomes a lexicon, and the synsets become concepts. Those of
// different wordnets that have one id in the Interlingual Index (ili) are one
// concept. A wordnet with no hierarchy of its own, and joined to none that comes
// with it, gives a lexicon alone and leaves the ontology as it is.
package lmf

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// A Set gathers the wordnets of one import. The zero value is ready for use.
type Set struct{ files []*file }

// A file is one document.
type file struct {
	name     string
	wordnets []*wordnet
	synsets  map[string]*synset // by id
	left     source.Tally
}

// Read reads a document. What is wrong with it goes to the findings of src.
func (set *Set) Read(src *source.Source, in source.Input) {
	f, err := parse(in)
	if err != nil {
		src.Unreadable(in, err)
		return
	}
	f.synsets = map[string]*synset{}
	senses := 0
	for _, w := range f.wordnets {
		for i := range w.synsets {
			f.synsets[w.synsets[i].ID] = &w.synsets[i]
		}
		for _, e := range w.entries {
			senses += len(e.Senses)
		}
	}
	if len(f.synsets)+senses == 0 {
		src.Findings.Add(source.Empty, source.Place{File: f.name}, "the file has no Lexicon with senses or synsets; an extension cannot be imported alone")
		return
	}
	set.files = append(set.files, f)
	src.Files = append(src.Files, source.File{Name: f.name, Content: "WN-LMF", Rows: senses})
}

// AddTo adds the wordnets to src. If nothing in src has concepts, they are joined
// to those of stored, which may be nil.
func (set *Set) AddTo(src *source.Source, stored *graph.Ontology) {
	if len(set.files) == 0 {
		return
	}
	if len(src.Concepts) > 0 {
		stored = nil
	}
	j := join(set.files, stored)
	src.Concepts = append(src.Concepts, j.concepts()...)
	src.Relations = append(src.Relations, j.relations()...)
	for _, f := range set.files {
		at, coded := source.Place{File: f.name}, f.hasSynset(func(s *synset) bool { return s.concept != nil })
		switch own := slices.Contains(j.owners, f); {
		case !own && !f.hasLexicon():
			src.Findings.Add(source.Empty, at, "its words can only label the concepts of a stored wordnet; import it together with that wordnet")
			continue
		case !coded:
			src.Findings.Add(source.Assumed, at, "the file has no hypernyms, and shares no ili with a wordnet that has, so its synsets do not become concepts; %s", f.remedy())
		}
		for _, w := range f.wordnets {
			if !w.isAnalysed() {
				src.Findings.Add(source.LeftOut, w.Place, "left out lexicon %s, with %s, since text in %q cannot be analysed; its words serve only as labels of concepts",
					w.attributes["id"], source.Count(len(w.entries), "word"), w.lang())
			} else if len(w.entries) > 0 {
				src.Lexicons = append(src.Lexicons, w.lexicon(f, coded))
			}
		}
		if len(f.left) > 0 {
			src.Findings.Add(source.LeftOut, at, "left out %s", f.left)
		}
	}
}

// remedy says how the senses of a file with no hierarchy can get concepts.
func (f *file) remedy() string {
	var required []string
	for _, w := range f.wordnets {
		required = append(required, w.requires...)
	}
	if len(required) > 0 {
		return "import it together with " + strings.Join(required, " and ") + ", which it requires"
	}
	return "a codes table can give its senses concepts"
}

func (f *file) hasSynset(such func(*synset) bool) bool {
	for _, s := range f.synsets {
		if such(s) {
			return true
		}
	}
	return false
}

func (f *file) hasLexicon() bool {
	return slices.ContainsFunc(f.wordnets, func(w *wordnet) bool { return w.isAnalysed() && len(w.entries) > 0 })
}

func (w *wordnet) lang() text.Lang { return source.LangNamed(cmp.Or(w.attributes["language"], "und")) }

func (w *wordnet) isAnalysed() bool {
	_, ok := languages.For(w.lang())
	return ok
}
