package table

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// lexicon gives the folder's lexicon, which its first row brings into being.
func (r *reader) lexicon() *source.Lexicon {
	if r.draft == nil {
		r.draft = &source.Lexicon{Place: source.Place{File: r.home.Name}, Origin: r.home.Stem()}
		r.src.Lexicons = append(r.src.Lexicons, r.draft)
	}
	return r.draft
}

func (r *reader) about(rows *rows) {
	for rows.next() {
		l := r.lexicon()
		if l.Line > 0 {
			rows.report(source.DuplicateLexicon, "%s already describes this folder's lexicon; give each lexicon a folder of its own", l.Place)
			continue
		}
		l.Place, l.Name, l.Title, l.Extends = rows.at, rows.text("name"), rows.text("title"), rows.text("extends")
		l.Lang = source.LangNamed(rows.text("lang"))
		l.Default, l.Lenient = rows.flag("default", false), !rows.flag("strict", true)
	}
}

// flag reads a column of yes or no.
func (r *rows) flag(column string, ifEmpty bool) bool {
	return r.yesOrNo(column, r.text(column), ifEmpty)
}

func (r *rows) yesOrNo(column, cell string, ifEmpty bool) bool {
	switch answer := text.Fold(cell); answer {
	case "yes", "true", "1":
		return true
	case "no", "false", "0":
		return false
	case "":
	default:
		r.report(source.BadValue, "%s is %q; write yes or no", column, answer)
	}
	return ifEmpty
}

func (r *reader) credits(rows *rows) {
	for rows.next() {
		l := r.lexicon()
		l.Credits = append(l.Credits, lexicon.Credit{
			Source: rows.text("source"), Holder: rows.text("holder"), Licence: rows.text("licence"), URL: rows.text("url"), SHA256: rows.text("sha256"),
		})
	}
}

func (r *reader) senses(rows *rows) {
	frequency := slices.Index(rows.schema.columns, "frequency")
	for rows.next() {
		s := lexicon.Sense{
			ID: lexicon.SenseID(rows.text("id")), Lemma: rows.text("lemma"), Variants: rows.list("variants"), POS: rows.partsOfSpeech(),
			Entry: rows.text("entry"), Synset: rows.text("synset"), Gloss: rows.text("gloss"), Reading: rows.text("reading"),
			Translations: rows.list("translations"), Concepts: rows.codes("concepts"), Coding: rows.text("coding"),
			Examples: rows.list("examples"), Notes: rows.list("notes"),
			Marks: rows.marks(), RareSpellings: rows.list("rare"), Origin: rows.text("origin"),
		}
		if rows.get(frequency) != "" {
			s.Frequency, _ = rows.number(frequency)
		}
		if s.ID == "" && s.Gloss == "" {
			rows.report(source.MissingValue, "the sense of %s has neither an id nor a gloss; give it one", s.Lemma)
			continue
		}
		l := r.lexicon()
		l.Senses = append(l.Senses, source.Sense{Place: rows.at, Sense: s, AnyPOS: rows.text("pos") == ""})
	}
}

func (r *rows) marks() (marks []lexicon.Mark) {
	for _, name := range nameParts(r.text("marks")) {
		mark := lexicon.Mark(name)
		if !slices.Contains(lexicon.Marks(), mark) {
			r.report(source.BadValue, "%q is no mark; write any of %s, and put other labels in notes", name, joinList(lexicon.Marks()))
		}
		marks = append(marks, mark)
	}
	return marks
}

// noPOS marks a sense that has no part of speech, such as a greeting's.
const noPOS = "none"

var posAbbreviations = map[string]string{
	noPOS: "",
	"n":   "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv", "adjective": "adj", "adverb": "adv",
	"名詞": "noun", "動詞": "verb", "形容詞": "adj", "形容動詞": "adj", "副詞": "adv",
	"conjunction": "conj", "interjection": "intj", "determiner": "det", "auxiliary": "aux", "prefix": "affix", "suffix": "affix", "numeral": "num",
	"接続詞": "conj", "感動詞": "intj", "連体詞": "det", "助詞": "particle", "助動詞": "aux", "接頭辞": "affix", "接尾辞": "affix", "数詞": "num",
	"감탄사": "intj", "관형사": "det", "조사": "particle", "접사": "affix", "어미": "affix", "수사": "num",
	"명사": "noun", "동사": "verb", "형용사": "adj", "부사": "adv",
}

func (r *rows) partsOfSpeech() (set text.POSSet) {
	for _, name := range nameParts(r.text("pos")) {
		if full, ok := posAbbreviations[name]; ok {
			name = full
		}
		pos, err := text.ParsePOS(name)
		if err != nil {
			r.report(source.BadValue, "pos is %q: %v", name, err)
		}
		set |= pos.Set()
	}
	return set
}

func (r *reader) words(rows *rows) {
	for rows.next() {
		l := r.lexicon()
		for _, pos := range []text.POS{text.Noun, text.Verb, text.Adj, text.Adv} {
			for _, lemma := range rows.list(pos.String()) {
				l.Words = append(l.Words, source.Word{Place: rows.at, Lemma: lemma, POS: pos, Concept: graph.Code(rows.text("concept"))})
			}
		}
	}
}

// add records what the row adds to the sense that it names.
func (r *reader) add(rows *rows, d source.Detail) {
	l := r.lexicon()
	l.Additions = append(l.Additions, source.Addition{Place: rows.at, Sense: lexicon.SenseID(rows.text("sense")), Lemma: rows.text("lemma"), Detail: d})
}

func (r *reader) examples(rows *rows) {
	for rows.next() {
		r.add(rows, source.Detail{Example: rows.text("text")})
	}
}

func (r *reader) conditions(rows *rows) {
	weight := slices.Index(rows.schema.columns, "weight")
	for rows.next() {
		c := grammar.Condition{Kind: grammar.Kind(text.Fold(rows.text("kind"))), Value: rows.text("value"), Note: rows.text("note")}
		if rows.get(weight) != "" {
			c.Weight, _ = rows.number(weight)
		}
		if err := c.Validate(); err != nil {
			rows.report(source.BadCondition, "%v", err)
			continue
		}
		r.add(rows, source.Detail{Condition: &c})
	}
}

func (r *reader) valency(rows *rows) {
	for rows.next() {
		r.add(rows, source.Detail{Restriction: &lexicon.Restriction{Case: text.Case(rows.text("case")), Concepts: rows.codes("concepts")}})
	}
}

func (r *reader) links(rows *rows) {
	for rows.next() {
		kind := lexicon.LinkKind(strings.ToLower(rows.text("kind")))
		if !slices.Contains([]lexicon.LinkKind{lexicon.Hypernym, lexicon.Synonym, lexicon.Related}, kind) {
			rows.report(source.BadValue, "%q is no kind of link; write hypernym, synonym or related", kind)
			continue
		}
		r.add(rows, source.Detail{Link: &lexicon.Link{Kind: kind, Target: lexicon.SenseID(rows.text("target"))}})
	}
}

func (r *reader) codes(rows *rows) {
	if !rows.has("concepts") {
		rows.findings.Add(source.BadHeader, source.Place{File: rows.sheet.name, Line: rows.line}, "the header has no concepts column; add one")
		return
	}
	for rows.next() {
		r.add(rows, source.Detail{Codes: append([]graph.Code{}, rows.codes("concepts")...)})
	}
}

func (r *reader) tagged(rows *rows) {
	for rows.next() {
		passage, err := parseTagged(rows.text("text"))
		if err != nil {
			rows.report(source.BadTag, "%v", err)
			continue
		}
		passage.Doc, passage.Coverage = rows.text("doc"), lexicon.Coverage(text.Fold(rows.text("coverage")))
		if !slices.Contains([]lexicon.Coverage{lexicon.SomeWords, lexicon.OnlySenses, lexicon.AllNames, lexicon.AllWords}, passage.Coverage) {
			rows.report(source.BadValue, "coverage is %q; write words if every content word and name has a tag, names if every name has, senses if the tags do not show where words end, or else nothing", passage.Coverage)
			continue
		}
		var known bool
		if passage.Sample, known = lexicon.ParseSample(text.Fold(rows.text("sample"))); !known {
			rows.report(source.BadValue, "sample is %q; write chosen if the sentence was picked for its words, seen if the analyser was trained on it, or else random or nothing", passage.Sample)
			continue
		}
		l := r.lexicon()
		l.Tagged = append(l.Tagged, source.Passage{Place: rows.at, Passage: passage})
	}
}

func (r *reader) raw(rows *rows) {
	for rows.next() {
		l := r.lexicon()
		l.Raw = append(l.Raw, rows.text("text"))
	}
}
