package pages_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imichi-dev/imichi/api"
)

// TestGalleryOfEditing shows each screen of editing, over the small fixture.
func TestGalleryOfEditing(t *testing.T) {
	if *gallery == "" {
		t.Skip("-gallery names no folder")
	}
	b, site := launch(t), serveEditable(t, small(), api.Config{Edit: true})
	// shoot takes the pictures. A form is placed as it opens, so open opens it at each width.
	shoot := func(name string, open func()) {
		for _, width := range []int64{wide, narrow} {
			b.dress(width, "light")
			if open != nil {
				b.holds("(document.querySelector('dialog[open]')?.close(), document.querySelector(':popover-open')?.hidePopover(), true)")
				open()
			}
			for _, scheme := range []string{"light", "dark"} {
				b.dress(width, scheme)
				b.save(chromedp.FullScreenshot(100), *gallery, fmt.Sprintf("edit-%s-%d-%s", name, width, scheme))
			}
		}
	}
	site.publish("Ann", "Say what drinking is, and who does it",
		`{"op": "define", "concept": "30", "lang": "en", "text": "Taking a liquid in by the mouth."}`,
		`{"op": "label", "concept": "30", "lang": "en", "kind": "alternative", "text": "imbibe"}`,
		`{"op": "relate", "source": "30", "relation": "agent", "target": "01", "count": 5}`)

	b.open(site.url, "disambiguate", "text", sentence)
	b.begin(".candidates", "Correct to this")
	shoot("answer", nil)
	b.rename(site.url, "30", "drinking")
	b.begin("#relations", "Edit this relation")
	b.fill("count", "12")
	b.accept()
	shoot("concept", func() { b.begin("#relations", "Add a relation") })
	b.open(site.url, "word", "lemma", "bank")
	shoot("word", func() {
		b.begin("section", "Add a sense")
		b.do(focus("#editor [name=concepts]"), press("riv"))
		b.shows("#editor [aria-selected=true]", "river")
	})
	site.publish("Bo", "A plainer word", label("30", "sip"))
	b.open(site.url, "draft")
	b.shows("#changes", "conflict")
	shoot("draft", nil)
	b.open(site.url, "queue")
	shoot("upload", nil)
	b.open(site.url, "queue", "text", sentence+" Prices fall at the cafe.")
	b.do(strike("x", "x"))
	for _, page := range []string{"queue", "history", "revert"} {
		if page != "queue" {
			b.open(site.url, page, map[string][]string{"revert": {"set", "1"}}[page]...)
		}
		shoot(page, nil)
	}
	b.open(serveEditable(t, small(), api.Config{Editors: []api.Editor{{Name: "Ann", Key: editorKey}}}).url, "word", "lemma", "bank")
	shoot("rights", func() { b.begin("main", "Edit…") })
}
