package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding"

	library "github.com/imichi-dev/imichi"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// A tagger answers the tag command's input.
type tagger struct {
	*app
	engine   *library.Engine
	defaults wsd.Request
	encoding encoding.Encoding
}

func (a *app) tagCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tag [TEXT...]",
		Short: "Tell the sense of each word in a text",
		Long: `Tell the sense of each word in a text.

Without TEXT, tag reads standard input: a text a line, or all of it as one text
with --json, --format html or --line-breaks ignore. With --jsonl it reads a JSON
request a line and writes an answer a line, in order; the flags are then the
defaults of each request.`,
		Example: `  imichi tag "電話をかけてから、眼鏡をかけた。"
  imichi tag --explain --method kang "용기에 물을 담았다."
  echo '{"id": "1", "text": "She sat on the bank of the river."}' | imichi tag --jsonl`,
	}
	t, flags := &tagger{app: a, defaults: wsd.Request{
		Offsets: text.Codepoint, Words: wsd.ContentWords, Format: wsd.PlainText, LineBreaks: wsd.KeepBreaks,
	}}, cmd.Flags()
	requestFlags(cmd, &t.defaults)
	flags.BoolVar(&t.defaults.Explain, "explain", false, "give the evidence, and each method's verdict")
	minConfidenceFlag(flags, &t.defaults.MinConfidence)
	equivalents := flags.StringSlice("equivalents", nil, "give translation words in these `languages`: "+list(languages.All()))
	choiceFlag(cmd, &t.defaults.Words, "words", "which words to answer", wsd.ContentWords, wsd.AllWords)
	textFlags(cmd, &t.defaults.Offsets, &t.defaults.Format, &t.defaults.LineBreaks)
	var encodingName string
	encodingFlag(cmd, &encodingName, "standard input")
	asJSON, at := jsonFlag(cmd), atFlag(flags)
	asLines := flags.Bool("jsonl", false, "read a JSON request a line, and write an answer a line")
	cmd.MarkFlagsMutuallyExclusive("json", "jsonl")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx, lines := cmd.Context(), *asLines && !flags.Changed("json")
		if len(args) == 1 && args[0] == "-" {
			args = nil
		}
		if lines && len(args) > 0 {
			return misuse("--jsonl reads its requests from standard input: use '< FILE', or --json for a text")
		}
		t.defaults.Equivalents = convertStrings[text.Lang](*equivalents)
		if err := checkChoices("equivalents", t.defaults.Equivalents, languages.All()); err != nil {
			return err
		}
		if t.encoding, err = table.Encoding(encodingName); err != nil {
			return usageError{err}
		}
		if len(args) == 0 {
			a.sayIfTerminal()
		}
		return a.withEngine(ctx, *at, func(engine *library.Engine) error {
			t.engine = engine
			switch err := checkLexicon(engine.KnowledgeBase(), t.defaults.Lexicon); {
			case err != nil:
				return err
			case lines:
				return t.requests(ctx)
			case len(args) > 0:
				return t.one(ctx, strings.Join(args, " "), *asJSON)
			case *asJSON, t.defaults.Format == wsd.HTML, t.defaults.LineBreaks == wsd.IgnoreBreaks:
				return t.whole(ctx, *asJSON)
			}
			return t.texts(ctx)
		})
	}
	return cmd
}

// sayIfTerminal tells someone who gave no input that the command is waiting for it.
func (a *app) sayIfTerminal() {
	if f, ok := a.in.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		a.err.Say("Reading from the terminal; Ctrl-D ends.")
		a.err.Flush()
	}
}

// textFlags adds the flags that say how a text is read and counted.
func textFlags(cmd *cobra.Command, offsets *text.Unit, format *wsd.Format, lineBreaks *wsd.LineBreaks) {
	choiceFlag(cmd, offsets, "offsets", "what JSON's offsets count", text.Codepoint, text.UTF16, text.Byte)
	choiceFlag(cmd, format, "format", "how the text is marked up", wsd.PlainText, wsd.HTML)
	choiceFlag(cmd, lineBreaks, "line-breaks", "whether a line's end parts words and sentences", wsd.KeepBreaks, wsd.IgnoreBreaks)
}

// lexiconFlags adds the flags that choose a lexicon.
func lexiconFlags(cmd *cobra.Command, lang *text.Lang, lexicon *string) {
	choiceFlag(cmd, lang, "lang", "the text's language, if not by its script", languages.All()...)
	cmd.Flags().StringVar(lexicon, "lexicon", "", "the `name` of a lexicon (default: the language's own default)")
}

// requestFlags adds the flags that choose a lexicon and a method.
func requestFlags(cmd *cobra.Command, r *wsd.Request) {
	lexiconFlags(cmd, &r.Lang, &r.Lexicon)
	r.Method = wsd.Auto
	choiceFlag(cmd, &r.Method, "method", "how to choose", wsd.Methods()...)
}

// checkLexicon refuses a wrong name once, and not for each line of the input.
func checkLexicon(knowledge *kb.KnowledgeBase, name string) error {
	if name == "" {
		return nil
	}
	_, err := knowledge.Model(name)
	return flagError(err, nil)
}

func (t *tagger) one(ctx context.Context, s string, asJSON bool) error {
	request := t.defaults
	request.Text = s
	answer, err := t.engine.Disambiguate(ctx, request)
	if err != nil {
		return flagError(err, map[string]string{"text": "the text"})
	}
	if asJSON {
		return t.out.JSON(answer)
	}
	t.out.Answer(request, answer, t.engine.KnowledgeBase().Ontology)
	return nil
}

// whole answers all of the input as one text.
func (t *tagger) whole(ctx context.Context, asJSON bool) error {
	const most = utf8.UTFMax * text.MaxLength // bytes
	data, err := io.ReadAll(io.LimitReader(textfile.Decode(t.in, t.encoding), most+1))
	if err != nil {
		return err
	}
	if len(data) > most {
		return fmt.Errorf("the text is over the limit of %d code points; --jsonl takes any number of shorter ones", text.MaxLength)
	}
	return t.one(ctx, string(data), asJSON)
}
