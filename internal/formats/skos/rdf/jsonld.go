package rdf

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/piprate/json-gold/ld"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/textfile"
)

// jsonLD has json-gold expand a document one outermost node at a time, so that
// a large one is never held as a tree. Named graphs are merged.
type jsonLD struct {
	*output
	options *ld.JsonLdOptions
	base    string
	line    int // of the node in hand
}

func parseJSONLD(r io.Reader, base string, out *output) error {
	p := &jsonLD{output: out, options: ld.NewJsonLdOptions(""), base: base}
	p.options.DocumentLoader = noLoader{}
	in := newJSONStream(textfile.Decode(r, nil), 1)
	var err error
	switch in.PeekKind() {
	case '[':
		err = in.items(func() error { return p.outermost(in) })
	default:
		err = p.outermost(in)
	}
	if err != nil {
		return in.explain(err)
	}
	if _, err = in.ReadToken(); err == nil {
		return source.Syntaxf(in.lineAt(in.InputOffset()), "the file goes on after its JSON value; put several nodes in one list")
	} else if !errors.Is(err, io.EOF) {
		return in.explain(err)
	}
	return nil
}

// noLoader refuses every context that is not in the file.
type noLoader struct{}

type remoteContextError string

func (e remoteContextError) Error() string {
	return fmt.Sprintf("the context %.200q is not in the file, and nothing is fetched; put that context itself in place of its address", string(e))
}

func (noLoader) LoadDocument(address string) (*ld.RemoteDocument, error) {
	return nil, remoteContextError(address)
}

// outermost reads an object that is in no other. Its @graph is read as it comes
// if the @context has come, and is otherwise kept as text until the object ends.
func (p *jsonLD) outermost(in *jsonStream) error {
	if token, err := in.ReadToken(); err != nil {
		return err
	} else if token.Kind() != '{' {
		return source.Syntaxf(in.lineAt(in.InputOffset()), "a JSON-LD document is an object or a list of objects")
	}
	line, outerBase := in.lineAt(in.InputOffset()), p.base
	defer func() { p.base = outerBase }()
	context, hasContext, node := ld.NewContext(nil, p.options), false, map[string]any{}
	var kept *jsonStream
	for in.PeekKind() != '}' {
		token, err := in.ReadToken()
		if err != nil {
			return err
		}
		key := token.String()
		meaning, _ := context.ExpandIri(key, false, true, nil, nil) // it fails only while a context is being defined
		switch isGraph := meaning == "@graph" && in.PeekKind() == '['; {
		case isGraph && hasContext:
			err = p.graph(in, context)
		case isGraph:
			var text jsontext.Value
			if text, p.line, err = in.text(); err == nil {
				kept = newJSONStream(bytes.NewReader(text.Clone()), p.line)
			}
		case key == "@context":
			context, err = p.context(in, context)
			hasContext = true
		default:
			node[key], _, err = in.value()
		}
		if err != nil {
			return err
		}
	}
	if _, err := in.ReadToken(); err != nil {
		return err
	}
	if kept != nil {
		if err := p.graph(kept, context); err != nil {
			return kept.explain(err)
		}
	}
	p.line = line
	return p.expand(node, context)
}

func (p *jsonLD) context(in *jsonStream, outer *ld.Context) (context *ld.Context, err error) {
	var local any
	if local, p.line, err = in.value(); err != nil {
		return nil, err
	}
	if err := p.guard(func() error { context, err = outer.Parse(local); return err }); err != nil {
		return nil, err
	}
	// json-gold would percent-encode the letters of an IRI that it resolves.
	if context.Values.Base != "" {
		p.base, context.Values.Base = context.Values.Base, ""
	}

	return context, nil
}

func (p *jsonLD) graph(in *jsonStream, context *ld.Context) error {
	return in.items(func() (err error) {
		var node any
		if node, p.line, err = in.value(); err != nil {
			return err
		}
		return p.expand(node, context)
	})
}

// expand gives the statements of a node, and notes whether JSON-LD drops any of its keys.
func (p *jsonLD) expand(node any, context *ld.Context) error {
	return p.guard(func() error {
		p.options.SafeMode = true
		expanded, err := ld.NewJsonLdApi().Expand(context, "", node, p.options, false, nil)
		if fault, ok := errors.AsType[*ld.JsonLdError](err); ok && fault.Code == ld.InvalidProperty {
			p.undefinedKeys, p.options.SafeMode = append(p.undefinedKeys, p.line), false
			expanded, err = ld.NewJsonLdApi().Expand(context, "", node, p.options, false, nil)
		}
		if err == nil {
			_, err = p.terms(expanded)
		}
		return err
	})
}

// guard gives the line to an error of json-gold, which also panics on some faulty documents.
func (p *jsonLD) guard(call func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = source.Syntaxf(p.line, "this is not valid JSON-LD: a keyword has a value of the wrong type")
		}
	}()
	if err = call(); err == nil {
		return nil
	}
	if remote, ok := errors.AsType[remoteContextError](err); ok {
		return &source.SyntaxError{Line: p.line, Err: remote}
	}
	return source.Syntaxf(p.line, "this is not valid JSON-LD: %.200v", err)
}
