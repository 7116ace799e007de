package api

import (
	"context"
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"
)

const introduction = `imichi tells which sense each word of a Japanese, Korean or English text has, and answers least-weight path queries over its ontology.

Every answer names the version of the knowledge base that it comes from. Errors are RFC 9457 problem documents. An unknown field or parameter is an error.`

// A spec is the set of JSON routes together with their OpenAPI description.
type spec struct{ huma.API }

func newSpec(engine *gin.Engine, group *gin.RouterGroup, keyed bool) *spec {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	schemas.RegisterTypeAlias(reflect.TypeFor[huma.ErrorModel](), reflect.TypeFor[Problem]())
	description := &huma.OpenAPI{
		OpenAPI:    "3.1.0",
		Info:       &huma.Info{Title: "imichi", Version: "1", Description: introduction},
		Components: &huma.Components{Schemas: schemas},
	}
	if keyed {
		description.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
			"bearer": {Type: "http", Scheme: "bearer"},
			"header": {Type: "apiKey", In: "header", Name: "X-API-Key"},
		}
		description.Security = []map[string][]string{{"bearer": {}}, {"header": {}}}
	}
	api := humagin.NewWithGroup(engine, group, huma.Config{
		OpenAPI:      description,
		Formats:      map[string]huma.Format{jsonType: {Marshal: encode}, "json": {Marshal: encode}},
		Transformers: []huma.Transformer{beforeWriting},
	})
	api.UseMiddleware(checkStrictly, useETags)
	return &spec{api}
}

// beforeWriting runs between a request's work and the writing of its answer. It
// turns huma's own errors, which quote the input, into problems.
func beforeWriting(ctx huma.Context, _ string, body any) (any, error) {
	c, admitted := humagin.Unwrap(ctx), admissionOf(ctx.Context())
	admitted.releaseWorker()
	// Huma tells from the context that a write failed because the client left,
	// and an expired deadline would hide that.
	c.Request = c.Request.WithContext(admitted.connection)
	if e, ok := body.(*huma.ErrorModel); ok {
		body = schemaProblem(e.Errors)
	}
	if p, ok := body.(*Problem); ok {
		prepareProblem(c, p)
	}
	return body, nil
}

// An operation names and describes a route.
type operation struct{ id, tag, path, summary string }

// describe starts an operation's description with the problems that it may answer.
func (s *spec) describe(op operation, method string, errors ...int) *huma.Operation {
	responses := map[string]*huma.Response{}
	for _, status := range append(errors, http.StatusForbidden) {
		response := &huma.Response{
			Description: http.StatusText(status),
			Content:     map[string]*huma.MediaType{problemType: {Schema: schemaOf[Problem](s)}},
		}
		if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
			response.Headers = map[string]*huma.Param{"Retry-After": header(huma.TypeInteger, "Seconds to wait.")}
		}
		responses[strconv.Itoa(status)] = response
	}
	return &huma.Operation{
		OperationID: op.id, Tags: []string{op.tag}, Method: method, Path: op.path, Summary: op.summary, Responses: responses,
	}
}

func header(schemaType, description string) *huma.Param {
	return &huma.Param{Description: description, Schema: &huma.Schema{Type: schemaType}}
}

func schemaOf[T any](s *spec) *huma.Schema {
	return s.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

// definitionOf gives the schema that [schemaOf] refers to, so that it can be added to.
func definitionOf[T any](s *spec) *huma.Schema {
	return s.OpenAPI().Components.Schemas.SchemaFromRef(schemaOf[T](s).Ref)
}

// admissionErrors are the statuses that any route under /v1 may answer, and more.
func admissionErrors(more ...int) []int {
	return append(more, http.StatusBadRequest, http.StatusUnauthorized, http.StatusUnprocessableEntity,
		http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusServiceUnavailable)
}

// register adds a route whose parameters are the fields of I, and whose answer is an O.
func register[I, O any](s *spec, op *huma.Operation, answer func(context.Context, *I) (*O, error)) {
	type output struct{ Body *O }
	huma.Register(s, *op, func(ctx context.Context, in *I) (*output, error) {
		body, err := answer(ctx, in)
		if err != nil {
			return nil, problemOf(err)
		}
		return &output{body}, nil
	})
	headers := map[string]*huma.Param{versionHeader: header(huma.TypeString, "The version that answered.")}
	if op.Method == http.MethodGet {
		headers["ETag"] = header(huma.TypeString, "Send it back in If-None-Match.")
		op.Responses["304"] = &huma.Response{Description: "The answer with the ETag in If-None-Match still holds."}
	}
	op.Responses["200"].Headers = headers
}

func get[I, O any](s *spec, op operation, answer func(context.Context, *I) (*O, error)) {
	register(s, s.describe(op, http.MethodGet, admissionErrors(http.StatusNotFound)...), answer)
}

// post adds a route that takes a JSON body. Errors are the statuses that only this route answers.
func post[O any](s *spec, op operation, body *huma.MediaType, answer func(ctx context.Context, body []byte) (*O, error), errors ...int) {
	o := s.describe(op, http.MethodPost,
		admissionErrors(append(errors, http.StatusRequestTimeout, http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType)...)...)
	register(s, o, func(ctx context.Context, _ *struct{}) (*O, error) { return answer(ctx, admissionOf(ctx).body) })
	// Huma would read a body that it knew of. A [decoder] is stricter, and bounds its memory.
	s.OpenAPI().Paths[op.path].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{jsonType: body}}
}

// postDecoded is [post] for a route whose body is one I.
func postDecoded[I, O any](s *spec, op operation, examples map[string]*huma.Example, answer func(context.Context, I) (*O, error), errors ...int) {
	d := decoder{s.OpenAPI().Components.Schemas, schemaOf[I](s), decoding}
	post(s, op, &huma.MediaType{Schema: d.schema, Examples: examples}, func(ctx context.Context, body []byte) (*O, error) {
		var in I
		if err := d.decode(body, &in); err != nil {
			return nil, err
		}
		return answer(ctx, in)
	}, errors...)
}
