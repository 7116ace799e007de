package ko

import (
	"bytes"
	"cmp"
	"compress/gzip"
	_ "embed"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
	_ "unsafe" // for go:linkname

	_ "github.com/ikawaha/kagome-dict-ko" // for loadDict
	"github.com/ikawaha/kagome-dict/dict"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// loadDict is what the module's DictShrink calls. That would keep its 90 MB until the
// process ends, and they are needed only to compile the dictionary.
//
//go:linkname loadDict github.com/ikawaha/kagome-dict-ko.loadDict
func loadDict(full bool) *dict.Dict

func (korean) Source() headfinal.Source {
	inflections := readInflections()
	s := source{inflections, countForms(inflections)}
	return headfinal.Source{Recipe: lattice.Recipe{Source: loadDict(false), AfterSpace: costAfterSpace}, Describe: s.describe}
}

// A source describes the entries of kagome's dictionary.
type source struct {
	inflections map[int]string // by the entry's number
	forms       map[string]int // by stem
}

// costAfterSpace keeps endings, particles, suffixes and the copula from
// beginning a word, as mecab-ko's left-space penalty does.
func costAfterSpace(features []string) int16 {
	for _, bound := range []string{"E", "J", "XS", "VCP"} {
		if strings.HasPrefix(features[0], bound) {
			return 6000
		}
	}
	return 0
}

// inflectionsGZ holds the parts of the dictionary's inflected entries, as lines
// of an ID, a tab and 쓰/VV+었/EP. They are all that we need of its feature
// columns, which would take more memory than the rest of it.
//
//go:generate go test -run TestInflections -update
//go:embed inflections.tsv.gz
var inflectionsGZ []byte

func readInflections() map[int]string {
	table := must.Get(io.ReadAll(must.Get(gzip.NewReader(bytes.NewReader(inflectionsGZ)))))
	inflections := map[int]string{}
	for _, f := range tsv.Rows(string(table), 2) {
		inflections[must.Get(strconv.Atoi(f[0]))] = f[1]
	}
	return inflections
}

// countForms counts the inflected entries of each stem. The dictionary lists the
// forms that its corpus has, so commoner verbs have more.
func countForms(inflections map[int]string) map[string]int {
	forms := map[string]int{}
	for _, parts := range inflections {
		stem, _, _ := strings.Cut(parts, "/")
		forms[stem]++
	}
	return forms
}

// letters respells the final consonants that endings begin with as the letters
// that people type, so that ᆫ다 and ㄴ다 fold alike.
var letters = strings.NewReplacer("ᆫ", "ㄴ", "ᆯ", "ㄹ", "ᆷ", "ㅁ", "ᆸ", "ㅂ", "ㅕㅆ", "었", "ㅓㅆ", "었", "ㅏㅆ", "았", "ㅕ", "어", "ㅓ", "어", "ㅏ", "아")

func (s source) describe(entry []headfinal.Description, o lattice.Origin) []headfinal.Description {
	if parts, ok := s.inflections[o.Number]; ok {
		for part := range strings.SplitSeq(parts, "+") {
			slash := strings.LastIndexByte(part, '/')
			entry = append(entry, headfinal.Description{Lemma: part[:slash], Tag: part[slash+1:]})
		}
	} else {
		tag, _, _ := strings.Cut(o.Features[0], "+")
		entry = append(entry, headfinal.Description{Lemma: o.Surface, Tag: tag})
	}
	align(entry, o.Surface)
	if stem := entry[0].Lemma; len(entry) == 1 && stem != o.Surface {
		// The dictionary gives 가 of 갈다 the cost of 가 of 가다. Prefer the commoner verb.
		entry[0].Cost = cmp.Compare(s.forms[o.Surface], s.forms[stem])
		switch last, _ := utf8.DecodeLastRuneInString(stem); final(last) {
		case '갓':
			entry[0].Cost = -1 // 지었다 is of 짓다, as that of 지다 would contract to 졌다
		case '가':
			entry[0].Cost = 1 // with no consonant to drop, 나다 does not become 내
		}
	}
	for i := range entry {
		t := &entry[i]
		t.Lemma = letters.Replace(t.Lemma)
		if strings.HasPrefix(t.Tag, "V") || t.Tag == "XSV" || t.Tag == "XSA" {
			t.Lemma += "다"
		}
	}
	return entry
}

// align gives each morpheme the syllables of the surface that it shows in. One
// that begins inside a syllable, like 었 in 썼, shares it with the one before.
func align(entry []headfinal.Description, surface string) {
	if len(entry) == 1 {
		entry[0].End = len(surface)
		return
	}
	syllables := []rune(surface)
	offset := func(i int) int { return len(string(syllables[:i])) }
	at := 0
	for i := range entry {
		t := &entry[i]
		first, _ := utf8.DecodeRuneInString(t.Lemma)
		if at > 0 && (at == len(syllables) || fused(first, syllables[at])) {
			at--
		}
		end := min(at+max(utf8.RuneCountInString(t.Lemma), 1), len(syllables))
		last, _ := utf8.DecodeLastRuneInString(t.Lemma)
		if end < len(syllables) && isSyllable(last) && final(last) == '갑' && final(syllables[end-1]) == '가' {
			end++ // the ㅂ of 고맙다 shows in the 워 of 고마워
		}
		if i == len(entry)-1 {
			end = len(syllables)
		}
		t.Span, at = text.Span{Start: offset(at), End: offset(end)}, end
	}
}

// fused reports whether a morpheme that begins with first must have begun before
// the given syllable: it is a lone letter, or starts with another consonant.
func fused(first, syllable rune) bool {
	return !isSyllable(first) || !isSyllable(syllable) || initial(first) != initial(syllable)
}
