package ja

import (
	"strings"
	_ "unsafe" // for go:linkname

	"github.com/ikawaha/kagome-dict/dict"
	"github.com/ikawaha/kagome-dict/ipa"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// loadDict is what [ipa.Dict] calls. That would keep its 90 MB until the process
// ends, and they are needed only to compile the dictionary.
//
//go:linkname loadDict github.com/ikawaha/kagome-dict/ipa.loadDict
func loadDict(full bool) *dict.Dict

func (japanese) Source() headfinal.Source {
	s := source{loadDict(true), map[[ipa.POSHierarchy]string]string{}}
	return headfinal.Source{Recipe: lattice.Recipe{Source: s.dict, Sound: kanaSpelling}, Describe: s.describe}
}

// A source describes the entries of kagome's dictionary.
type source struct {
	dict *dict.Dict
	tags map[[ipa.POSHierarchy]string]string // by their parts
}

func (s source) describe(entry []headfinal.Description, o lattice.Origin) []headfinal.Description {
	f := o.Features
	d := headfinal.Description{
		Span: text.Span{End: len(o.Surface)},
		Tag:  s.tag([ipa.POSHierarchy]string(f)), Inflection: strings.TrimPrefix(f[ipa.InflectionalForm], "*"),
	}
	switch {
	case o.BySound: // the entry is only the commonest of its homophones, so the lemma stays in kana
		d.Lemma, d.Reading, d.Usual = s.kanaLemma(f, o.Surface), o.Surface, f[ipa.BaseForm]
	case o.Surface != "":
		d.Lemma, d.Reading = f[ipa.BaseForm], hiragana(f[ipa.Reading])
	}
	return append(entry, d)
}

func (s source) tag(parts [ipa.POSHierarchy]string) string {
	tag, ok := s.tags[parts]
	if !ok {
		tag = strings.ReplaceAll(strings.Join(parts[:], "-"), "-*", "")
		s.tags[parts] = tag
	}
	return tag
}

// kanaSpelling gives the hiragana in which an entry may be written, or "". Names are
// left out, and so are readings of one kana, which would be found everywhere.
func kanaSpelling(f []string) string {
	if len(f[ipa.Reading]) <= kanaSize || f[1] == "固有名詞" && f[3] != "国" || f[0] == "記号" ||
		!strings.ContainsFunc(f[ipa.BaseForm], func(r rune) bool { return !isHiragana(r) }) {
		return ""
	}
	return hiragana(f[ipa.Reading])
}

// kanaLemma gives the dictionary form, in kana, of an entry that is written as surface.
func (s source) kanaLemma(features []string, surface string) string {
	if features[ipa.InflectionalType] == "*" {
		return surface
	}
	lemma := features[ipa.BaseForm]
	var f []string
	for _, number := range s.dict.Index.Search(lemma) {
		f = lattice.Features(f[:0], s.dict, number)
		if reading := hiragana(f[ipa.Reading]); f[ipa.InflectionalForm] == "基本形" &&
			f[ipa.InflectionalType] == features[ipa.InflectionalType] && strings.HasPrefix(surface, reading[:len(reading)-kanaSize]) {
			return reading
		}
	}
	return lemma
}
