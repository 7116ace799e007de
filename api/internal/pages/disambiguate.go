package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	decisionPart = "decision"

	// glossaryLimit is the most words that are listed under the text.
	glossaryLimit = 100
	// longestEnding is the most code points that stay on a line with the word before them.
	longestEnding = 8
)

type textPage struct {
	*visit
	Request wsd.Request
	Methods []wsd.Method
	Into    text.Lang // the language of equivalents, if they are wanted

	Answer   *wsd.Answer // nil until there is a text
	Pieces   []piece
	Rest     string // the text after the last word
	Glossary []piece
	Unlisted int // words with a sense that the glossary leaves out
	Decision *decision
}

// A piece is a word with the text that leads up to it.
type piece struct {
	*wsd.Word
	Before  string
	Ending  string // what follows with no space, such as a particle; the caption may run on under it
	Span    string // in code points, as the parameter "word" has it
	Concept *name
	Caption caption

	Equivalents []wsd.Equivalent
}

func disambiguate(v *visit) (any, error) {
	sent := v.text()
	p := &textPage{visit: v, Methods: wsd.Methods(), Request: wsd.Request{
		Text: sent, LabelLang: v.Lang, Lexicon: v.Param("lexicon"), Method: cmp.Or(wsd.Method(v.Param("method")), wsd.Auto),
	}}
	if lang := v.Param("equivalents"); lang != "" {
		p.Into = text.Lang(lang).Primary()
		p.Request.Equivalents = []text.Lang{p.Into}
	}
	span := v.Param("word")
	switch {
	case v.err != nil:
		return p, v.err
	case v.part == decisionPart:
		return p, p.explain(span)
	case v.fitsAddress():
		if span != "" {
			return redirect(v.Here() + "#" + decisionPart), nil
		}
		return redirect(v.Here()), nil
	case strings.TrimSpace(sent) == "":
		return p, nil
	}
	var err error
	if p.Answer, err = v.knowledge.Disambiguate(v.ctx, p.Request); err != nil {
		return p, err
	}
	p.divide()
	if len(p.Pieces) == 0 {
		return p, nil
	}
	return p, p.explain(cmp.Or(span, p.firstExplained()))
}

// firstExplained gives the span of the word that the text is an example of, if the
// parameter "sense" says that it is one, and otherwise of the most telling word.
func (p *textPage) firstExplained() string {
	id := lexicon.SenseID(p.Param("sense"))
	for _, piece := range p.Pieces {
		if slices.ContainsFunc(piece.Candidates, func(c wsd.Candidate) bool { return c.ID == id }) {
			return piece.Span
		}
	}
	// The word may have been read as part of a longer one.
	if model, err := p.knowledge.Model(p.Answer.Lexicon); err == nil {
		if sense := model.SenseOf("", id); sense != nil {
			if before, _, found := strings.Cut(p.Request.Text, sense.Lemma); found {
				return spanOf(utf8.RuneCountInString(before), utf8.RuneCountInString(before+sense.Lemma))
			}
		}
	}
	return slices.MaxFunc(p.Pieces, func(a, b piece) int { return interest(a) - interest(b) }).Span
}

func spanOf(start, end int) string { return fmt.Sprintf("%d-%d", start, end) }

// interest ranks the words for being explained before any is chosen.
func interest(p piece) int {
	return slices.Index([]wsd.Status{wsd.Single, wsd.Abstained, wsd.Fallback, wsd.Chosen}, p.Status)
}

func (p *textPage) piece(w *wsd.Word) piece {
	piece := piece{Word: w, Span: spanOf(w.Start, w.End)}
	if w.Sense != nil {
		piece.Equivalents = w.Sense.Equivalents[p.Into]
		if w.Sense.Concept != nil {
			piece.Concept = new(p.Name(w.Sense.Concept.Code))
		}
	}
	piece.Caption = p.caption(piece)
	return piece
}

// Translatable lists the languages that equivalents can be given in.
func (p *textPage) Translatable() []text.Lang {
	return slices.DeleteFunc(languages.All(), func(lang text.Lang) bool { return p.knowledge.DefaultLexicon(lang) == "" })
}

// ByLabels reports whether the answer's words are the ontology's labels, which have no pages of their own.
func (p *textPage) ByLabels() bool { return p.knowledge.IsLabelLexicon(p.Answer.Lexicon) }

// EquivalentLink gives the URL of an equivalent's sense.
func (p *textPage) EquivalentLink(e wsd.Equivalent) string {
	if p.ByLabels() {
		return p.SenseLink(p.Answer.Lexicon, e.Lemma, e.Sense)
	}
	return p.SenseLink(p.knowledge.Defaults[p.Into], e.Lemma, e.Sense)
}

// divide cuts the text at its words.
func (p *textPage) divide() {
	runes, end := []rune(p.Request.Text), 0
	for i := range p.Answer.Words {
		w := &p.Answer.Words[i]
		if w.Start < end { // one character, such as ㍿, can hold several words
			continue
		}
		piece := p.piece(w)
		piece.Before, end = string(runes[end:w.Start]), w.End
		p.Pieces = append(p.Pieces, piece)
		if w.Sense != nil {
			p.Glossary = append(p.Glossary, piece)
		}
	}
	p.Rest = string(runes[end:])
	for i := range p.Pieces {
		gap := &p.Rest
		if i+1 < len(p.Pieces) {
			gap = &p.Pieces[i+1].Before
		}
		p.Pieces[i].Ending, *gap = cutEnding(*gap)
	}
	listed := min(len(p.Glossary), glossaryLimit)
	p.Glossary, p.Unlisted = p.Glossary[:listed], len(p.Glossary)-listed
}

// cutEnding splits the text after a word at its first space, if that comes soon.
func cutEnding(gap string) (ending, rest string) {
	end := strings.IndexFunc(gap+" ", unicode.IsSpace)
	if utf8.RuneCountInString(gap[:end]) > longestEnding {
		return "", gap
	}
	return gap[:end], gap[end:]
}
