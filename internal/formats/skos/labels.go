package skos

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// readingTags begin the language tags of text that gives a label's sound.
var readingTags = []string{"ja-hira", "ja-hrkt", "ja-kana", "ja-latn", "ko-latn"}

func isReading(tag string) bool {
	return slices.ContainsFunc(readingTags, func(start string) bool { return strings.HasPrefix(tag, start) })
}

// baseLanguage gives the language of a tag such as en-gb, if that is one that
// can be analysed, or else the tag. Text with no tag goes by its script.
func baseLanguage(tag, value string) string {
	if tag == "" {
		return string(languages.Detect(value))
	}
	if base, _, _ := strings.Cut(tag, "-"); len(base) == 2 { // the usual case, and the quick one
		if _, ok := languages.For(text.Lang(base)); ok {
			return base
		}
	} else if base := source.LangNamed(tag); slices.Contains(languages.All(), base) {
		return string(base)
	}
	return tag
}

// literals gives an object if it is text, or else the texts of the label or note that it is.
func (v *vocabulary) literals(object node) (texts []rdf.Term) {
	if v.terms[object].Kind == rdf.Literal {
		return []rdf.Term{v.terms[object]}
	}
	for _, predicate := range textPredicates {
		for _, t := range v.about(object) {
			if t.predicate == v.known(predicate) && v.terms[t.object].Kind == rdf.Literal {
				texts = append(texts, v.terms[t.object])
			}
		}
		if len(texts) > 0 {
			break
		}
	}
	return texts
}

// plainBreaks keeps tabs and carriage returns out of text, which a table's cell could not hold.
var plainBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ")

// appendText adds the claims of a statement whose object is a note, or a label that is not preferred.
func (v *vocabulary) appendText(claims []claim, field facts.Field, by int32) []claim {
	for _, literal := range v.literals(v.list[by].object) {
		f := facts.Fact{Field: field, Value: source.Clean(plainBreaks.Replace(literal.Value))}
		if f.Lang = baseLanguage(literal.Lang, f.Value); field == facts.Alt && isReading(literal.Lang) {
			f.Field, f.Lang = facts.Reading, literal.Lang
		}
		if f.Value != "" {
			claims = append(claims, claim{f, by})
		}
	}
	return v.appendTranscriptions(claims, by)
}

// appendTranscriptions adds the readings that Japan's National Diet Library hangs on a label.
func (v *vocabulary) appendTranscriptions(claims []claim, by int32) []claim {
	for _, t := range v.about(v.list[by].object) {
		if reading := source.Clean(v.value(t.object)); t.predicate == v.known(ndl+"transcription") && reading != "" {
			claims = append(claims, claim{facts.Fact{Field: facts.Reading, Lang: cmp.Or(v.terms[t.object].Lang, "ja"), Value: reading}, by})
		}
	}
	return claims
}

// A candidate may become a preferred label.
type candidate struct {
	tag, value string
	rank       int // of its predicate; a reading comes after all that are none
	by         int32
}

// labelClaims gives a node one label a language. Further labels of the same
// standing are alternatives, and a reading is a label only for want of another.
func (v *vocabulary) labelClaims(n node) (claims []claim) {
	var candidates []candidate
	for i, t := range v.about(n) {
		rank := slices.Index(labelPredicates, v.value(t.predicate))
		if rank < 0 {
			continue
		}
		claims = v.appendTranscriptions(claims, i)
		for _, literal := range v.literals(t.object) {
			if c := (candidate{literal.Lang, source.Clean(literal.Value), rank, i}); c.value != "" {
				if isReading(c.tag) {
					c.rank += len(labelPredicates)
				}
				candidates = append(candidates, c)
			}
		}
	}
	// "en" goes before "en-gb", and both before a label with no language.
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.rank-b.rank, cmp.Compare(cmp.Or(a.tag, "~"), cmp.Or(b.tag, "~")), cmp.Compare(a.value, b.value))
	})
	chosen := map[string]candidate{}
	for _, c := range candidates {
		add := func(field facts.Field, lang string) {
			claims = append(claims, claim{facts.Fact{Field: field, Lang: lang, Value: c.value}, c.by})
		}
		base := baseLanguage(c.tag, c.value)
		lang := cmp.Or(c.tag, base)
		if _, taken := chosen[base]; !taken || chosen[base].tag == c.tag {
			lang = base
		}
		switch first, taken := chosen[lang]; {
		case isReading(c.tag) && (taken || lang != base):
			add(facts.Reading, c.tag)
		case !taken:
			chosen[lang] = c
			add(facts.Label, lang)
		case first.value == c.value:
			add(facts.Label, lang)
		case first.rank == c.rank:
			add(facts.Alt, base)
		}
	}
	return claims
}
