package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"

	library "github.com/imichi-dev/imichi"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// shownSubjects is how many subjects people are shown, unless they ask for more.
const shownSubjects = 10

// An indexer answers the subjects command's files.
type indexer struct {
	*app
	engine   *library.Engine
	defaults library.SubjectRequest
	encoding encoding.Encoding
}

func (a *app) subjectsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "subjects [FILE...]",
		Short: "Tell what documents are about: their concepts, by weight",
		Long: `Tell what documents are about: their concepts, by weight, with their mentions.

Each FILE is one document, and so is standard input if there is no FILE, or for "-".
A file named *.html is read as HTML. With --json there is an answer a line, in the
order of the files, each with its file's name as "id".`,
		Example: `  imichi subjects report.txt
  imichi subjects --json --label-lang en articles/*.html > subjects.jsonl`,
	}
	x := &indexer{app: a, defaults: library.SubjectRequest{Offsets: text.Codepoint, LineBreaks: wsd.KeepBreaks}}
	r, flags := &x.defaults, cmd.Flags()
	lexiconFlags(cmd, &r.Lang, &r.Lexicon)
	textFlags(cmd, &r.Offsets, &r.Format, &r.LineBreaks)
	flags.StringVar(&r.LabelLang, "label-lang", "", "the `language` of the concepts' labels (default: the document's)")
	flags.BoolVar(&r.Implied, "implied", false, "also give the parents of the mentioned concepts, and those related to them")
	limit := flags.Int("limit", -1, fmt.Sprintf("the most subjects a document, or 0 for all (default %d, and all with --json)", shownSubjects))
	flags.Lookup("limit").DefValue = "0" // which the help leaves out
	var encodingName string
	encodingFlag(cmd, &encodingName, "the files")
	asJSON, at := jsonFlag(cmd), atFlag(flags)

	cmd.RunE = func(cmd *cobra.Command, files []string) (err error) {
		switch {
		case *limit >= 0:
			r.Limit = *limit
		case flags.Changed("limit"):
			return misuse("--limit: it must be 0 or more")
		case !*asJSON:
			r.Limit = shownSubjects
		}
		if x.encoding, err = table.Encoding(encodingName); err != nil {
			return usageError{err}
		}
		if len(files) == 0 {
			files = []string{"-"}
		}
		if first := slices.Index(files, "-"); first >= 0 && slices.Contains(files[first+1:], "-") {
			return misuse("standard input can be read only once")
		} else if first >= 0 {
			a.sayIfTerminal()
		}
		return a.withEngine(cmd.Context(), *at, func(engine *library.Engine) error {
			if err := checkLexicon(engine.KnowledgeBase(), r.Lexicon); err != nil {
				return err
			}
			x.engine = engine
			return x.index(cmd.Context(), files, *asJSON)
		})
	}
	return cmd
}

// An indexed is what became of one file.
type indexed struct {
	request library.SubjectRequest
	list    *library.SubjectList
	refusal error // what is wrong with the file; the next is still answered
	failure error // such as a damaged store, which ends the command
}

// index works on the files in parallel, and shows their subjects in order. It fails at the end if any was refused.
func (x *indexer) index(ctx context.Context, files []string, asJSON bool) error {
	var refused, shown int
	err := parallel.Stream(slices.Values(files), func(file string) indexed { return x.answer(ctx, file) }, func(d indexed) error {
		switch {
		case d.failure != nil:
			return d.failure
		case d.refusal != nil:
			refused++
			x.out.Flush()
			x.err.Fail(d.refusal)
			return nil
		case asJSON:
			return x.out.JSON(d.list)
		}
		if shown++; shown > 1 {
			x.out.Say("")
		}
		x.out.Subjects(d.request, d.list)
		return nil
	}, x.out.Flush)
	if err == nil && refused > 0 {
		return fmt.Errorf("%d of %d documents got no answer", refused, len(files))
	}
	return err
}

func (x *indexer) answer(ctx context.Context, file string) indexed {
	d := indexed{request: x.defaults}
	d.request.ID = file
	if d.request.Format == "" && slices.Contains([]string{".html", ".htm", ".xhtml"}, textfile.Extension(file)) {
		d.request.Format = wsd.HTML
	}
	if d.request.Text, d.refusal = x.read(file); d.refusal != nil {
		return d
	}
	d.list, d.failure = x.engine.Subjects(ctx, d.request)
	if fault, refused := errors.AsType[*wsd.RequestError](d.failure); refused {
		d.refusal, d.failure = fmt.Errorf("%s: %s", file, fault.Message), nil
	}
	return d
}

func (x *indexer) read(file string) (string, error) {
	in := x.in
	if file != "-" {
		opened, err := textfile.Open(file)
		if err != nil {
			return "", err
		}
		defer opened.Close()
		in = opened
	}
	const most = utf8.UTFMax * library.MaxDocumentLength // bytes
	switch data, err := io.ReadAll(io.LimitReader(textfile.Decode(in, x.encoding), most+1)); {
	case err != nil:
		return "", fmt.Errorf("%s: %w", file, err)
	case len(data) > most:
		return "", fmt.Errorf("%s: it is over the limit of %d code points", file, library.MaxDocumentLength)
	case !utf8.Valid(data):
		return "", fmt.Errorf("%s: it is not text in UTF-8; name its encoding with --encoding, or extract its text first", file)
	default:
		return string(data), nil
	}
}
