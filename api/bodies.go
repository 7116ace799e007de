package api

import (
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// requestBody describes a [wsd.Request], with what its struct tags cannot say.
func requestBody(s *spec) *huma.MediaType {
	request := definitionOf[wsd.Request](s)
	request.Properties["method"].Enum = enum(wsd.Methods())
	request.Properties["targets"].MaxItems = new(wsd.MaxTargets)
	request.Properties["tokens"].MaxItems = new(wsd.MaxTargets)
	limitTextRequest(request)
	allowNulls(request)
	for _, word := range []*huma.Schema{definitionOf[wsd.Target](s), definitionOf[wsd.CallerToken](s)} {
		word.Properties["lemma"].MaxLength = new(wsd.MaxFieldBytes)
		word.Properties["senses"].MaxItems = new(wsd.MaxSenses)
		allowNulls(word)
	}
	return &huma.MediaType{Schema: schemaOf[wsd.Request](s), Examples: map[string]*huma.Example{
		"all-words": {Summary: "Every content word", Value: wsd.Request{Text: "용기에 물을 담았다."}},
		"explained": {Summary: "One word, with evidence", Value: wsd.Request{
			Text: "She sat by the bank of the river.", Explain: true, Targets: []wsd.Target{{Start: 15, End: 19}},
		}},
		"browser": {Summary: "Offsets as JavaScript counts them", Value: wsd.Request{Text: "🍣を食べて酒を飲む。", Offsets: text.UTF16}},
		"tokens": {Summary: "The caller's own tokens", Value: wsd.Request{Lang: "en", Tokens: []wsd.CallerToken{
			{Surface: "Dogs", Reading: wsd.Reading{Lemma: "dog", POS: "noun"}}, {Surface: "bark"},
		}}},
	}}
}

// limitTextRequest bounds the fields that every request with a text has.
func limitTextRequest(request *huma.Schema) {
	request.Properties["text"].MaxLength = new(text.MaxLength)
	for _, name := range []string{"id", "lexicon", "label_lang"} {
		request.Properties[name].MaxLength = new(wsd.MaxFieldBytes)
	}
}

// allowNulls lets null stand for an optional property that is absent, as many
// clients write it.
func allowNulls(object *huma.Schema) {
	for name, property := range object.Properties {
		property.PrecomputeMessages()
		if slices.Contains(object.Required, name) {
			continue
		}
		if property.Nullable = true; property.Enum != nil {
			property.Enum = append(property.Enum, nil)
		}
	}
}

func enum[S ~string](values []S) []any {
	return lists.Map(values, func(v S) any { return string(v) })
}

func batchBody(s *spec) *huma.MediaType {
	return &huma.MediaType{Schema: batchSchema(schemaOf[wsd.Request](s)), Examples: map[string]*huma.Example{
		"two": {Summary: "Two languages", Value: map[string][]wsd.Request{
			"requests": {{ID: "1", Text: "電話をかけた。"}, {ID: "2", Text: "The dog drinks water."}},
		}},
	}}
}

func batchSchema(item *huma.Schema) *huma.Schema {
	schema := &huma.Schema{
		Type: huma.TypeObject, Required: []string{"requests"}, AdditionalProperties: false,
		Properties: map[string]*huma.Schema{"requests": {Type: huma.TypeArray, Items: item, MaxItems: new(MaxBatch)}},
	}
	schema.PrecomputeMessages()
	return schema
}
