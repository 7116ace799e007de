package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/imichi-dev/imichi/internal/subjects"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

func addSubjects(s *spec) {
	schemas, ref := s.OpenAPI().Components.Schemas, schemaOf[subjects.SubjectRequest](s)
	request := schemas.SchemaFromRef(ref.Ref)
	request.Properties["text"].MaxLength = new(text.MaxLength)
	for _, name := range []string{"id", "lexicon", "label_lang"} {
		request.Properties[name].MaxLength = new(wsd.MaxFieldBytes)
	}
	allowNulls(request)
	body := &huma.MediaType{Schema: ref, Examples: map[string]*huma.Example{
		"all":  {Summary: "Every subject", Value: subjects.SubjectRequest{Text: "The ship left the island, and sailed across the sea."}},
		"keys": {Summary: "The first five, labelled in English", Value: subjects.SubjectRequest{Text: "배를 타고 바다를 건너 섬에 갔다.", Limit: 5, LabelLang: "en"}},
	}}
	d := decoder{schemas, ref, decoding}
	post(s, operation{"subjects", "Senses", "/v1/subjects", "Give a document's concepts by weight, with their mentions"}, body,
		func(ctx context.Context, body []byte) (*subjects.SubjectList, error) {
			var r subjects.SubjectRequest
			if err := d.decode(body, &r); err != nil {
				return nil, err
			}
			list, err := subjects.FindShort(ctx, knowledge(ctx), r)
			if err != nil {
				return nil, err
			}
			const perSubject, perMention = 200, 24 // bytes of memory, roughly
			var size int
			for _, subject := range list.Subjects {
				size += perSubject + perMention*len(subject.Mentions)
			}
			return list, admissionOf(ctx).reserve(size)
		})
}
