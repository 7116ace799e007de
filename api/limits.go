package api

import (
	"context"
	"net/http"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// The limits on a request. Packages text, wsd, graph and browse add their own.
const (
	// MaxHeaderBytes bounds the URL and the headers together.
	MaxHeaderBytes = 64 << 10
	// MaxBodyBytes has room for the longest text with every character escaped,
	// which takes 1.2 MB, and for its targets.
	MaxBodyBytes = 8 << 20
	// MaxBodyTokens bounds the names, values and brackets in a body, since a
	// value takes far more memory than its JSON does.
	MaxBodyTokens = 1_000_000
	// MaxBatch is the most requests in a batch.
	MaxBatch = 1000
	// MaxEdits is the most edits in a set that is previewed or published.
	MaxEdits = 10_000
	// MaxEditsOfReader is the most that someone who may not edit may preview, since merges are costly.
	MaxEditsOfReader = 100
	// MaxSize bounds the requests of one call together: see [Size].
	MaxSize = 500_000
	// MaxExplained bounds the size of those among them that ask for evidence.
	MaxExplained = 10_000
	// MaxCovered bounds the summed lengths of the targets of one call, in their own
	// units. Targets may overlap, and the answer repeats the text of each.
	MaxCovered = 2_000_000
	// MaxCandidates bounds the candidates that the answer to one call lists.
	MaxCandidates = 2_000_000
)

// Size is the most words that a request's answer can have: the number of its
// targets or tokens, or with neither, of its text's code points, as sent or in
// NFKC, whichever are more.
func Size(r *wsd.Request) int {
	if n := len(r.Targets) + len(r.Tokens); n > 0 {
		return n
	}
	return max(utf8.RuneCountInString(r.Text), utf8.RuneCountInString(text.Normalise(r.Source().Text).Text))
}

// checkSize refuses requests that together ask for too much.
func checkSize(ctx context.Context, requests ...wsd.Request) error {
	const counted = "counting targets or tokens, or else code points"
	var all, explained, covered int
	for i := range requests {
		if err := ctx.Err(); err != nil {
			return err
		}
		size := Size(&requests[i])
		if all += size; requests[i].Explain {
			explained += size
		}
		for _, t := range requests[i].Targets {
			covered += min(max(t.End-t.Start, 0), wsd.MaxFieldBytes) // a target out of range has an error of its own
			if t.At != nil {
				covered += wsd.MaxFieldBytes // the most that its word can have
			}
		}
	}
	switch {
	case all > MaxSize && len(requests) > 1:
		return invalid("requests", "their size is %d, %s, and the limit is %d", all, counted, MaxSize)
	case explained > MaxExplained:
		return invalid("explain", "the size to explain is %d, %s, and the limit is %d", explained, counted, MaxExplained)
	case covered > MaxCovered:
		return invalid("targets", "their lengths add up to %d, and the limit is %d", covered, MaxCovered)
	}
	return nil
}

func tooLarge(what string, limit int) *Problem {
	return fieldProblem(http.StatusRequestEntityTooLarge, invalid("body", "the limit is %d %s", limit, what).Errors...)
}
