package api

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/imichi-dev/imichi/internal/parallel"
)

const jsonType = "application/json"

var (
	encoding = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

	// JavaScript writes half of a surrogate pair as an escape. It becomes U+FFFD,
	// which is as long in UTF-16. Bytes that are not UTF-8 are refused beforehand.
	decoding = json.JoinOptions(json.RejectUnknownMembers(true), jsontext.AllowInvalidUTF8(true))

	// lenient lets through a name that is given twice, so that one such request does not fail its batch.
	lenient = json.JoinOptions(decoding, jsontext.AllowDuplicateNames(true))
)

// encode writes v as it goes, so that a large answer is never held twice.
func encode(w io.Writer, v any) error {
	if batch, ok := v.(*BatchAnswer); ok && len(batch.Results) > 1 {
		return encodeBatch(w, batch)
	}
	return json.MarshalWrite(w, v, encoding)
}

// encodeBatch encodes the results on all cores, a few ahead of the one that it writes.
func encodeBatch(w io.Writer, batch *BatchAnswer) error {
	const closing = "]}"
	type encoded struct {
		json []byte
		err  error
	}
	empty, err := json.Marshal(BatchAnswer{Version: batch.Version}, encoding)
	if err != nil {
		return err
	}
	// Out keeps the first error of writing, and gives it again at each later call.
	out, before := bufio.NewWriterSize(w, 64<<10), bytes.TrimSuffix(empty, []byte(closing))
	err = parallel.Stream(slices.Values(batch.Results), func(r BatchResult) (e encoded) {
		e.json, e.err = json.Marshal(&r, encoding)
		return e
	}, func(e encoded) error {
		_, _ = out.Write(before)
		_, err := out.Write(e.json)
		before = append(before[:0], ',')
		return cmp.Or(e.err, err)
	}, func() error { return nil })
	if err != nil {
		return err
	}
	_, _ = out.WriteString(closing)
	return out.Flush()
}

// checkMediaType refuses a body that is declared to be anything but plain JSON.
func checkMediaType(header http.Header) *Problem {
	if coding := header.Get("Content-Encoding"); coding != "" && coding != "identity" {
		return fieldProblem(http.StatusUnsupportedMediaType, Fault{"Content-Encoding", "send the body uncompressed"})
	}
	declared := header.Get("Content-Type")
	if declared == "" || declared == jsonType {
		return nil
	}
	media, params, _ := mime.ParseMediaType(declared)
	if charset := strings.ToLower(params["charset"]); media != jsonType || charset != "" && charset != "utf-8" && charset != "utf8" {
		return fieldProblem(http.StatusUnsupportedMediaType, Fault{"Content-Type", "it must be application/json, in UTF-8"})
	}
	return nil
}

// A decoder reads JSON that must fit a schema of the OpenAPI description.
type decoder struct {
	registry huma.Registry
	schema   *huma.Schema
	options  json.Options
}

// decode fills in v. The error is a [*Problem].
func (d decoder) decode(data []byte, v any) error {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	switch {
	case !utf8.Valid(data):
		return fieldProblem(http.StatusBadRequest, Fault{"body", "it is not UTF-8"})
	case tooManyTokens(data):
		return tooLarge("names, values and brackets", MaxBodyTokens)
	}
	var tree any
	if err := json.Unmarshal(data, &tree, d.options); err != nil {
		return decodingProblem(err)
	}
	path, found := huma.NewPathBuffer(make([]byte, 0, 64), 0), new(huma.ValidateResult)
	path.Push("body")
	if huma.Validate(d.registry, d.schema, path, huma.ModeWriteToServer, tree, found); len(found.Errors) > 0 {
		return schemaProblem(found.Errors)
	}
	if err := json.Unmarshal(data, v, d.options); err != nil {
		return decodingProblem(err)
	}
	return nil
}

func tooManyTokens(data []byte) bool {
	if len(data) <= MaxBodyTokens {
		return false
	}
	tokens := jsontext.NewDecoder(bytes.NewBuffer(data), lenient)
	for range MaxBodyTokens + 1 {
		if _, err := tokens.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// decodingProblem says where the fault is. The library's messages quote the input.
func decodingProblem(err error) *Problem {
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		if errors.Is(err, json.ErrUnknownName) {
			return invalid(pointerName(e.JSONPointer), "unexpected property")
		}
		return invalid(pointerName(e.JSONPointer), "it is out of range, or not written as its type requires")
	}
	e, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return problemOf(err)
	}
	p := invalid("body", "it is not one JSON value: see byte %d", e.ByteOffset)
	if errors.Is(err, jsontext.ErrDuplicateName) {
		p = invalid(pointerName(e.JSONPointer), "it is given twice")
	}
	return fieldProblem(http.StatusBadRequest, p.Errors...)
}

// pointerName turns /targets/0/end into targets[0].end.
func pointerName(pointer jsontext.Pointer) string {
	var location strings.Builder
	location.WriteString("body")
	for token := range pointer.Tokens() {
		if strings.Trim(token, "0123456789") == "" {
			location.WriteString("[" + token + "]")
		} else {
			location.WriteString("." + token)
		}
	}
	return fieldName(location.String())
}
