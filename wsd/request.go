package wsd

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// The limits on a request, besides [text.MaxLength]. They bound the two steps that
// cannot be interrupted: analysing the text, and answering one word.
const (
	// MaxNormalLength bounds the text in NFKC, in code points. That is the form that
	// is analysed, and one character can become 18. Ordinary text hardly grows.
	MaxNormalLength = text.MaxLength * 3 / 2
	// MaxTargets is the most targets, or tokens, that a request may have.
	MaxTargets = text.MaxLength
	// MaxSenses is the most senses that one target or token may list.
	MaxSenses = 1000
	// MaxFieldBytes bounds an id, a lexicon's name, label_lang, a lemma and the text of a target.
	// The last two must keep to it in NFKC too.
	MaxFieldBytes = 1000
)

// A Request asks for the senses of a text's words.
type Request struct {
	ID            string        `json:"id,omitempty" doc:"Comes back in the answer." example:"7"`
	Text          string        `json:"text,omitempty" doc:"Required, unless tokens are given." example:"용기에 물을 담았다."`
	Lang          text.Lang     `json:"lang,omitempty" doc:"ja, ko or en, in any case and with any region. By default the lexicon's, or else chosen by script." example:"ko"`
	Lexicon       string        `json:"lexicon,omitempty" doc:"By default the language's default lexicon."`
	Method        Method        `json:"method,omitempty" doc:"By default auto."`
	Offsets       text.Unit     `json:"offsets,omitempty" enum:"codepoint,utf16,byte" doc:"What offsets count. By default code points."`
	Explain       bool          `json:"explain,omitempty" doc:"Give the evidence, and each method's verdict."`
	MinConfidence float64       `json:"min_confidence,omitempty" minimum:"0" maximum:"1" doc:"Abstain below this confidence."`
	MaxCandidates *int          `json:"max_candidates,omitzero" minimum:"0" doc:"The most candidates to list for a word; 0 for none, which without explain also leaves out an empty evidence, the method that was asked for, and readings and translations that only repeat another field. By default all."`
	LabelLang     string        `json:"label_lang,omitempty" doc:"The language of concepts' labels. By default the text's."`
	Equivalents   []text.Lang   `json:"equivalents,omitempty" doc:"Languages to give each sense's translation words in."`
	Words         WordSet       `json:"words,omitempty" enum:"content,all" doc:"With all, function words are answered too, and every letter is in one word or phrase. By default content."`
	Format        Format        `json:"format,omitempty" enum:"text,html" doc:"With html, the text of the markup is read. Offsets still index what was sent. By default text."`
	LineBreaks    LineBreaks    `json:"line_breaks,omitempty" enum:"keep,ignore" doc:"With ignore, hard-wrapped lines are joined, and only an empty line parts them. By default keep."`
	Targets       []Target      `json:"targets,omitempty" doc:"The words to answer. By default every content word."`
	Tokens        []CallerToken `json:"tokens,omitempty" doc:"The caller's own tokens, in order, in place of targets."`
}

// A Target is one word to answer: a span, or the word at an offset.
type Target struct {
	Start int  `json:"start" required:"false" dependentRequired:"end"`
	End   int  `json:"end" required:"false" dependentRequired:"start"`
	At    *int `json:"at,omitzero" doc:"In place of start and end: the word whose phrase has the character at this offset."`
	Reading
}

// A CallerToken is a token of text that the caller has tokenised. It is
// answered if it has a reading or the analyser finds a content word in it.
type CallerToken struct {
	Surface string `json:"surface"`
	Reading
}

// A Reading is what the caller knows about a word. It overrules the analyser.
type Reading struct {
	Lemma  string            `json:"lemma,omitempty"`
	POS    string            `json:"pos,omitempty" enum:"noun,verb,adj,adv"`
	Senses []lexicon.SenseID `json:"senses,omitempty" doc:"Limits the choice."`
}

func (r *Reading) isEmpty() bool { return r.Lemma == "" && r.POS == "" && len(r.Senses) == 0 }

// A RequestError says what is wrong with a request. It never repeats its text.
type RequestError struct {
	Field   string // as in JSON: targets[2].end
	Message string
}

func (e *RequestError) Error() string { return e.Field + ": " + e.Message }

// Invalid gives the [*RequestError] for a field.
func Invalid(field, format string, args ...any) error {
	return &RequestError{field, fmt.Sprintf(format, args...)}
}

// Check finds the faults of a request that need no lexicon to be found.
func (r *Request) Check() error {
	if _, err := text.ParseUnit(string(r.Offsets)); err != nil {
		return Invalid("offsets", "%v", err)
	}
	whole := r.WholeText()
	switch {
	case r.Text == "" && len(r.Tokens) == 0:
		return Invalid("text", "it is empty")
	case !utf8.ValidString(whole):
		return Invalid("text", "it is not UTF-8")
	case len(r.ID) > MaxFieldBytes:
		return tooLong("id", r.ID)
	case len(r.Lexicon) > MaxFieldBytes:
		return tooLong("lexicon", r.Lexicon)
	case !slices.Contains(Methods(), cmp.Or(r.Method, Auto)):
		return Invalid("method", "it must be one of %q", Methods())
	case !(r.MinConfidence >= 0 && r.MinConfidence <= 1):
		return Invalid("min_confidence", "it must be from 0 to 1")
	case r.MaxCandidates != nil && *r.MaxCandidates < 0:
		return Invalid("max_candidates", "it must be 0 or more")
	case len(r.LabelLang) > MaxFieldBytes:
		return tooLong("label_lang", r.LabelLang)
	case !slices.Contains([]WordSet{"", ContentWords, AllWords}, r.Words):
		return Invalid("words", "it must be %s or %s", ContentWords, AllWords)
	case !slices.Contains([]Format{"", PlainText, HTML}, r.Format):
		return Invalid("format", "it must be %s or %s", PlainText, HTML)
	case !slices.Contains([]LineBreaks{"", KeepBreaks, IgnoreBreaks}, r.LineBreaks):
		return Invalid("line_breaks", "it must be %s or %s", KeepBreaks, IgnoreBreaks)
	case len(r.Targets) > 0 && len(r.Tokens) > 0:
		return Invalid("tokens", "give targets or tokens, not both")
	case len(r.Targets) > MaxTargets:
		return Invalid("targets", "there are %d, and the limit is %d", len(r.Targets), MaxTargets)
	case len(r.Tokens) > MaxTargets:
		return Invalid("tokens", "there are %d, and the limit is %d", len(r.Tokens), MaxTargets)
	}
	return checkLength(whole)
}

func checkLength(s string) error {
	const mostGrowth = 18 // U+FDFA in NFKC
	n := utf8.RuneCountInString(s)
	if n > text.MaxLength {
		return Invalid("text", "it has %d code points, and the limit is %d", n, text.MaxLength)
	}
	if n*mostGrowth <= MaxNormalLength {
		return nil
	}
	if n = utf8.RuneCountInString(text.Normalise(s).Text); n > MaxNormalLength {
		return Invalid("text", "it has %d code points in NFKC, and the limit is %d", n, MaxNormalLength)
	}
	return nil
}

func tooLong(field, value string) error {
	return Invalid(field, "it has %d bytes, and the limit is %d", len(value), MaxFieldBytes)
}

// foldField gives [text.Fold] of a field that keeps to [MaxFieldBytes].
func foldField(field, value string) (string, error) {
	if len(value) > MaxFieldBytes {
		return "", tooLong(field, value)
	}
	folded := text.Fold(value)
	if len(folded) > MaxFieldBytes {
		return "", Invalid(field, "it has %d bytes in NFKC, and the limit is %d", len(folded), MaxFieldBytes)
	}
	return folded, nil
}
