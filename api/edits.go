package api

import (
	"bytes"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	editsRoute   = "/v1/edits"
	previewRoute = editsRoute + "/preview"
	linesType    = "application/jsonl"
)

// A PublishRequest is a draft with its author and its reason.
type PublishRequest struct {
	editing.Signature
	editing.Draft
}

// A PreviewRequest is a draft with the texts and paths to try it on. It may be
// signed, so that one body serves for the preview and for publishing.
type PreviewRequest struct {
	PublishRequest
	editing.Probe
}

// An EditHistory is a page of the sets of edits.
type EditHistory struct {
	Version wsd.Version       `json:"version"`
	Latest  int               `json:"latest" doc:"The id of the latest set, whatever the filter; 0 if there is none."`
	Total   int               `json:"total" doc:"The length of the whole list."`
	Offset  int               `json:"offset"`
	Limit   int               `json:"limit"`
	Items   []editing.EditSet `json:"items" nullable:"false"`
}

// EditParams keep to some of the edits.
type EditParams struct {
	Concept graph.Code `query:"concept" doc:"Keep to the edits that name this concept."`
	Word    string     `query:"word" maxLength:"1000" doc:"Keep to the edits that concern this lemma."`
	Lexicon string     `query:"lexicon" doc:"Keep to the edits of this lexicon."`
	Set     int        `query:"set" minimum:"1" doc:"Keep to the set with this id."`
}

func (s *server) addEdits(spec *spec) {
	addHistory(spec)
	addExport(spec)
	one := definitionOf[edit.Edit](spec)
	one.Properties["op"].Enum = enum(edit.Ops())
	allowNulls(one)
	for _, draft := range []*huma.Schema{definitionOf[PreviewRequest](spec), definitionOf[PublishRequest](spec)} {
		draft.Properties["edits"].MaxItems = new(MaxEdits)
		allowNulls(draft)
	}
	examples := map[string]*huma.Example{"label": {Summary: "Rename a concept", Value: PublishRequest{
		editing.Signature{Message: "Plainer English"},
		editing.Draft{Edits: []edit.Edit{{Op: edit.Label, Concept: "0", Lang: "en", Text: "the natural world"}}},
	}}}
	postDecoded(spec, operation{"preview-edits", "Edits", previewRoute, "Tell what some edits, or a revert, would change"}, examples, s.preview, http.StatusConflict)
	postDecoded(spec, operation{"publish-edits", "Edits", editsRoute, "Publish some edits, or revert a set"}, examples, s.publish, http.StatusConflict)
}

func (s *server) preview(ctx context.Context, r PreviewRequest) (*editing.Preview, error) {
	if err := s.checkPreview(admissionOf(ctx).request, len(r.Edits)); err != nil {
		return nil, err
	}
	if err := checkSize(ctx, r.Requests...); err != nil {
		return nil, err
	}
	return editing.Try(ctx, knowledge(ctx), r.Draft, r.Probe)
}

// checkPreview refuses more edits than a request's sender may preview.
func (s *server) checkPreview(r *http.Request, edits int) error {
	switch {
	case edits > MaxEditsOfReader && s.refuseEditor(r) != nil:
		return invalid("edits", "there are %d, and without the right to edit the limit is %d", edits, MaxEditsOfReader)
	case edits > MaxEdits:
		return invalid("edits", "there are %d, and the limit is %d", edits, MaxEdits)
	}
	return nil
}

// publish publishes a draft for a request that [server.guardWrites] has let through.
func (s *server) publish(ctx context.Context, r PublishRequest) (*editing.Published, error) {
	if editor := s.editors.nameOf(admissionOf(ctx).request); editor != "" {
		if r.Author != "" && r.Author != editor {
			return nil, invalid("author", "it must be the name of the editor's key, or be left out")
		}
		r.Author = editor
	}
	return editing.Publish(ctx, s.source.(editing.Target), r.Draft, r.Signature)
}

// maxChanges bounds the changes that the history lists of one set, which may have 100,000.
const maxChanges = 100

func addHistory(s *spec) {
	get(s, operation{"edits", "Edits", editsRoute, "List the sets of edits, the latest first"},
		func(ctx context.Context, in *struct {
			EditParams
			WindowParams
			ChangesOffset int `query:"changes_offset" minimum:"0" doc:"How many of each set's changes to pass over. A set lists at most 100."`
		}) (*EditHistory, error) {
			k := knowledge(ctx)
			page, total := editing.HistoryPage(k, editing.Filter(in.EditParams),
				in.window(), browse.Window{Offset: in.ChangesOffset, Limit: maxChanges})
			return &EditHistory{k.Version, k.Edits.History.Latest(), total, in.Offset, in.Limit, page}, nil
		})
}

func addExport(s *spec) {
	type lines struct {
		ContentType string `header:"Content-Type"`
		Body        []byte
	}
	op := s.describe(operation{"export-edits", "Edits", editsRoute + "/export", "Give the edits that take effect, or all of one set, as a file"}, http.MethodGet, admissionErrors()...)
	op.Responses["200"] = &huma.Response{Description: "One edit a line.", Content: map[string]*huma.MediaType{linesType: {Schema: &huma.Schema{Type: huma.TypeString}}}}
	huma.Register(s, *op, func(ctx context.Context, in *EditParams) (*lines, error) {
		var file bytes.Buffer
		edits, err := editing.Export(knowledge(ctx), editing.Filter(*in))
		if err == nil {
			err = edit.Write(&file, edits)
		}
		if err != nil {
			return nil, problemOf(err)
		}
		admissionOf(ctx).releaseWorker()
		return &lines{linesType, file.Bytes()}, nil
	})
}
