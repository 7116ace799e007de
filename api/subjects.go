package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/imichi-dev/imichi/internal/subjects"
)

func addSubjects(s *spec) {
	request := definitionOf[subjects.SubjectRequest](s)
	limitTextRequest(request)
	allowNulls(request)
	examples := map[string]*huma.Example{
		"all":  {Summary: "Every subject", Value: subjects.SubjectRequest{Text: "The ship left the island, and sailed across the sea."}},
		"keys": {Summary: "The first five, labelled in English", Value: subjects.SubjectRequest{Text: "배를 타고 바다를 건너 섬에 갔다.", Limit: 5, LabelLang: "en"}},
	}
	postDecoded(s, operation{"subjects", "Senses", "/v1/subjects", "Give a document's concepts by weight, with their mentions"}, examples,
		func(ctx context.Context, r subjects.SubjectRequest) (*subjects.SubjectList, error) {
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
