package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/console"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/wsd"
)

// An outcome is what became of one line of input.
type outcome struct {
	line    int
	request wsd.Request
	answer  *wsd.Answer
	refusal error  // what is wrong with the line; the next is still answered
	failure error  // such as a damaged store, which ends the command
	json    []byte // the answer or the refusal
}

// texts answers a text a line, for people.
func (t *tagger) texts(ctx context.Context) error {
	first := true
	return t.stream(func(line textfile.Line) outcome {
		o := outcome{line: line.Number, request: t.defaults, refusal: line.Err}
		o.request.Text = line.Text
		t.answer(ctx, &o)
		return o
	}, func(o outcome) {
		if o.refusal != nil {
			t.out.Flush()
			t.err.Warn("line %d: %v", o.line, o.refusal)
			return
		}
		if !first {
			t.out.Say("")
		}
		first = false
		t.out.Answer(o.request, o.answer, t.engine.KnowledgeBase().Ontology)
	})
}

// A refusal stands in the output for a request that was not answered.
type refusal struct {
	ID    string `json:"id,omitempty"`
	Line  int    `json:"line"`
	Error string `json:"error"`
}

// requests answers a JSON request a line.
func (t *tagger) requests(ctx context.Context) error {
	return t.stream(func(line textfile.Line) outcome {
		o := outcome{line: line.Number, request: t.defaults, refusal: line.Err}
		if o.refusal == nil {
			o.refusal = decodeRequest(line.Text, &o.request)
		}
		t.answer(ctx, &o)
		var reply any = o.answer
		if o.refusal != nil {
			reply = refusal{o.request.ID, o.line, o.refusal.Error()}
		}
		var encoded bytes.Buffer
		o.failure = errors.Join(o.failure, console.Encoder(&encoded).Encode(reply))
		o.json, o.answer = encoded.Bytes(), nil
		return o
	}, func(o outcome) { _, _ = t.out.Write(o.json) }) // stream reports a failure
}

// decodeRequest changes those fields of r that the line has.
func decodeRequest(line string, r *wsd.Request) error {
	if !strings.HasPrefix(strings.TrimSpace(line), "{") {
		return errors.New(`the line must be a JSON object, like {"text": "…"}`)
	}
	r.Equivalents = slices.Clone(r.Equivalents) // decoding writes into the list, which the lines share
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: it cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return fmt.Errorf("bad JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if strings.TrimSpace(line[decoder.InputOffset():]) != "" {
		return errors.New("the line goes on after its JSON object")
	}
	return nil
}

func (t *tagger) answer(ctx context.Context, o *outcome) {
	if o.refusal != nil {
		return
	}
	o.answer, o.failure = t.engine.Disambiguate(ctx, o.request)
	if _, refused := errors.AsType[*wsd.RequestError](o.failure); refused {
		o.refusal, o.failure = o.failure, nil
	}
}

// stream works on standard input's lines in parallel, and shows the outcomes in
// order. It fails at the end if any line was refused.
func (t *tagger) stream(work func(textfile.Line) outcome, show func(outcome)) error {
	paceCollector(lineHeadroom)
	var lines, refused int
	var first outcome
	err := parallel.Stream(textfile.Lines(t.in, t.encoding), work, func(o outcome) error {
		if o.failure != nil {
			return fmt.Errorf("line %d: %w", o.line, o.failure)
		}
		if lines++; o.refusal != nil {
			if refused++; refused == 1 {
				first = o
			}
		}
		show(o)
		_, err := t.out.Write(nil) // reports any earlier write that failed
		return err
	}, t.out.Flush)
	if err == nil && refused > 0 {
		return fmt.Errorf("%d of %d lines got no answer; the first is line %d: %w", refused, lines, first.line, first.refusal)
	}
	return err
}
