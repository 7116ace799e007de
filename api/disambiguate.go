package api

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd"
)

// A BatchAnswer answers many requests from one version.
type BatchAnswer struct {
	Version wsd.Version   `json:"version"`
	Results []BatchResult `json:"results" nullable:"false" doc:"In the order of the requests."`
}

// A BatchResult has either an answer or an error.
type BatchResult struct {
	ID     string      `json:"id,omitempty" doc:"The request's."`
	Answer *wsd.Answer `json:"answer,omitzero"`
	Error  *Problem    `json:"error,omitzero"`
}

type disambiguator struct {
	request, batch decoder
	metrics        *metrics
}

func addDisambiguation(s *spec, m *metrics) {
	request, batch := requestBody(s), batchBody(s)
	schemas := s.OpenAPI().Components.Schemas
	// Items are validated one by one, so the batch's own check leaves them out.
	envelope := batchSchema(&huma.Schema{})
	d := disambiguator{decoder{schemas, request.Schema, decoding}, decoder{schemas, envelope, lenient}, m}
	post(s, operation{"disambiguate", "Senses", "/v1/disambiguate", "Tell which sense each word of a text has"}, request, d.one)
	post(s, operation{"disambiguate-batch", "Senses", "/v1/disambiguate/batch", "Answer many requests; a bad one fails alone"}, batch, d.many)
}

func (d disambiguator) one(ctx context.Context, body []byte) (*wsd.Answer, error) {
	var r wsd.Request
	if err := d.request.decode(body, &r); err != nil {
		return nil, err
	}
	if err := checkSize(ctx, r); err != nil {
		return nil, err
	}
	return d.answer(ctx, r, new(atomic.Int64))
}

// answer answers one request, within the limits on candidates and memory. Listed
// counts the candidates of all the requests of one HTTP call.
func (d disambiguator) answer(ctx context.Context, r wsd.Request, listed *atomic.Int64) (*wsd.Answer, error) {
	answer, err := knowledge(ctx).Disambiguate(ctx, r)
	if err != nil {
		return nil, err
	}
	var candidates, translations, evidence int
	for i := range answer.Words {
		candidates += len(answer.Words[i].Candidates)
		for _, c := range answer.Words[i].Candidates {
			translations += len(c.Translations)
		}
		evidence += len(answer.Words[i].Evidence)
	}
	if listed.Add(int64(candidates)) > MaxCandidates {
		return nil, tooManyCandidates("text")
	}
	const perWord, perCandidate, perTranslation, perEvidence = 400, 80, 16, 400 // bytes of memory, roughly
	if err := admissionOf(ctx).reserve(perWord*len(answer.Words) + perCandidate*candidates + perTranslation*translations + perEvidence*evidence); err != nil {
		return nil, err
	}
	d.metrics.countWords(answer)
	return answer, nil
}

func tooManyCandidates(field string) *Problem {
	return invalid(field, "the answer would list more than the limit of %d candidates; send less at a time", MaxCandidates)
}

func (d disambiguator) many(ctx context.Context, body []byte) (*BatchAnswer, error) {
	var batch struct {
		Requests []jsontext.Value `json:"requests"`
	}
	if err := d.batch.decode(body, &batch); err != nil {
		return nil, err
	}
	requests, results := make([]wsd.Request, len(batch.Requests)), make([]BatchResult, len(batch.Requests))
	parallel.For(len(requests), func(i int) {
		if ctx.Err() != nil {
			return // checkSize reports it
		}
		err := d.request.decode(batch.Requests[i], &requests[i])
		if results[i].ID = requests[i].ID; err != nil {
			requests[i], results[i] = wsd.Request{}, BatchResult{ID: idOf(batch.Requests[i]), Error: problemOf(err)}
		}
	})
	if err := checkSize(ctx, requests...); err != nil {
		return nil, err
	}
	if err := d.answerAll(ctx, requests, results); err != nil {
		return nil, err
	}
	return &BatchAnswer{knowledge(ctx).Version, results}, nil
}

// answerAll fills in the results that have no error yet, on all cores. Its own
// error is one that no single request is to blame for.
func (d disambiguator) answerAll(ctx context.Context, requests []wsd.Request, results []BatchResult) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var listed atomic.Int64
	parallel.For(len(requests), func(i int) {
		if results[i].Error != nil || ctx.Err() != nil {
			return
		}
		defer func() { // here, so that the log has the request's number and this goroutine's stack
			if value := recover(); value != nil {
				stop(fmt.Errorf("request %d: %w", i, panicError(value)))
			}
		}()
		var err error
		switch results[i].Answer, err = d.answer(ctx, requests[i], &listed); {
		case err == nil:
		case listed.Load() > MaxCandidates:
			stop(tooManyCandidates("requests"))
		case problemOf(err).Status == http.StatusUnprocessableEntity:
			results[i].Error = problemOf(err)
		default:
			stop(err)
		}
	})
	return context.Cause(ctx)
}

// idOf gives the id of a request that could not be read, if it has one.
func idOf(item jsontext.Value) string {
	var request struct {
		ID string `json:"id"`
	}
	_ = json.Unmarshal(item, &request, lenient, json.RejectUnknownMembers(false))
	return request.ID
}
