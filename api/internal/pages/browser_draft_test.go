package pages_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/unicode"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/internal/must"
)

// rename drafts a concept's new label.
func (b browser) rename(site, code, label string) {
	b.Helper()
	b.open(site, "concept", "code", code)
	b.begin("h1", "Rename")
	b.fill("text", label)
	b.accept()
}

func label(code, text string) string {
	return fmt.Sprintf(`{"op": "label", "concept": %q, "lang": "en", "text": %q}`, code, text)
}

func draftTests(b browser) {
	b.edit("conflicts are named, and dropped or overruled", func(b browser, site editable) {
		for _, code := range []string{"002", "003", "5"} {
			b.rename(site.url, code, "mine "+code)
		}
		b.load(click("#tray .primary"))
		b.reads("#changes :is(del, ins)", "river", "mine 002", "water", "mine 003", "pet", "mine 5")
		b.set("#publish [name=message]", "Mine")
		b.set("#publish [name=author]", "Bo")
		site.publish("Ann", "Hers", label("002", "hers"), label("003", "hers too"), label("7", "elsewhere"))
		b.do(click("#publish .primary"))
		b.shows("#publish .failure", "nothing was published")
		b.reads(".obstacle", "Ann changed the label of concept 002 in en meanwhile, in set 1, to “hers”.",
			"Ann changed the label of concept 003 in en meanwhile, in set 1, to “hers too”.")
		b.reload()
		b.begin("#changes .blocked", "Drop")
		b.shows("#changes .notice", "1 conflict.")
		b.holds("document.querySelector('#publish .primary').disabled && document.querySelector('#publish textarea').value == 'Mine'")
		b.do(click("#overrule"))
		b.sign("Mine")
		b.reads(".sets :is(small > bdi, del, ins)", "Bo", "hers too", "mine 003", "pet", "mine 5")
	}, http.StatusConflict)

	b.edit("an edit that can no longer be made is shown", func(b browser, site editable) {
		site.publish("Ann", "New", `{"op": "add-concept", "concept": "N", "labels": {"en": "new"}}`)
		b.rename(site.url, "N", "newer")
		b.rename(site.url, "5", "companion")

		b.open(site.url, "history")
		b.load(click("#set-1 [href*=revert]"))
		b.reads("#changes del", "new, at the top")
		b.load(click("#publish .primary"))
		b.reads(".sets .message", "Revert set 1")
		b.load(click("#tray .primary"))
		b.shows("#changes .blocked .obstacle", "there is no such concept")
		b.begin("#changes .blocked", "Drop")
		b.sign("What is left")
		site.stands(label("5", "companion"))
	})

	b.edit("a revert is previewed, and can be reverted", func(b browser, site editable) {
		site.publish("Ann", "Lenders", `{"op": "add-concept", "concept": "L", "labels": {"en": "lender"}}`, label("70", "money"))
		site.publish("Bo", "Filed", `{"op": "file", "lexicon": "en-small", "sense": "bank.1", "concepts": ["L"]}`)
		b.open(site.url, "concept", "code", "70")
		b.load(click("#history [href*=revert]"))
		b.reads("#changes li:last-child :is(del, ins)", "money", "finance")
		b.shows("#unapplied", "there is no such concept")
		b.set("#publish [name=message]", "Too soon")
		b.load(click("#publish .primary"))
		site.stands()
		b.open(site.url, "history")
		b.shows("#unapplied summary", "1 edit kept, but not applied")
		b.shows("#set-1 .badge", "reverted by set 3")
		b.load(click("#set-3 [href*=revert]"))
		b.load(click("#publish .primary"))
		b.open(site.url, "word", "lemma", "bank")
		b.shows(".senses .concept", "lender")
	})

	b.edit("text in an edit stays text", func(b browser, site editable) {
		const inert = "!document.querySelector('body :is(script, #x), main img, dialog img, #tray img')"
		markup := strings.Join(hostile[:3], " ")
		b.open(site.url, "tree")
		b.begin("main", "Add a concept")
		b.fill("concept", markup, "labels.en", markup)
		b.accept()
		b.shows(".pending", markup)
		b.shows("#tray", markup)
		b.holds(inert)
		b.open(site.url, "word", "lemma", "river")
		b.begin(".senses", "File it under other concepts")
		b.pick("concepts", "<script>alert(1)</script> ", markup)
		b.shows(".chip:last-of-type", markup)
		b.holds(inert)
		b.accept()
		b.load(click("#tray .primary"))
		b.shows("#changes .subject", markup)
		b.holds(inert)
		b.set("#publish [name=author]", markup)
		b.sign(markup)
		b.open(site.url, "concept", "code", markup)
		b.begin("h1", "Rename")
		b.holds("document.activeElement.value == %q && "+inert, markup)
	})

	b.edit("a form stays on a screen that narrows", func(b browser, site editable) {
		b.open(site.url, "concept", "code", "30")
		b.begin("#relations", "Edit this relation")
		b.do(chromedp.EmulateViewport(340, 700))
		b.holds("document.querySelector('#editor').open && document.documentElement.scrollWidth <= 340")
	})

	b.run("an editor gives a key", func(b browser) {
		site := serveEditable(b.T, small(), api.Config{Editors: []api.Editor{{Name: "Ann", Key: editorKey}}})
		b.open(site.url, "concept", "code", "002")
		b.holds("!document.querySelector('[data-edit]')")
		b.begin("article", "Edit…")
		b.shows("#rights", "whoever runs the server can give you")
		// A key in the address answers the server's challenge, as the browser's own prompt would.
		link := must.Get(chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.querySelector('#rights a').href")))
		b.do(chromedp.Navigate(strings.Replace(link, "//", "//:"+editorKey+"@", 1)))
		b.shows("h1", "river")
		b.rename(site.url, "002", "stream")
		b.publish("By key")
		b.reads(".sets small > bdi", "Ann")
	})
}

func queueTests(b browser) {
	b.edit("the queue, from a file and by keyboard", func(b browser, site editable) {
		file := filepath.Join(b.TempDir(), "text.txt")
		upload := func(content string) {
			equal(b, os.WriteFile(file, []byte(content), 0o644), nil)
			b.holds("(document.querySelector('#upload').value = '', true)")
			b.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{file}))
		}
		b.open(site.url, "queue")
		upload("caf\xe9")
		b.holds("document.querySelector('#upload').validationMessage.includes('not text in UTF-8')")
		upload(must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("🌊 The bank is by the river.\r\nPrices fall. We drink.")))
		b.holds("document.querySelector('textarea').value.startsWith('🌊')")
		b.load(click(".composer .primary"))

		words := must.Get(chromedp.Run(b.ctx, chromedp.Evaluate[[]string](texts("#queue nav button span"))))
		at := func(i int) { b.Helper(); b.reads("#queue section:not([hidden]) mark", words[i]) }
		at(0)
		b.do(strike("Enter", kb.Enter))
		at(1)
		b.do(strike("x", "x"))
		at(2)
		b.do(strike("u", "u"))
		at(1)
		b.do(strike("2", "2"), press(kb.ArrowRight))
		at(3)
		b.do(strike("n", "n"))
		b.shows("#progress", "3 done")
		b.reload()
		at(2) // the first that is not done
		b.do(press(kb.ArrowDown+kb.ArrowDown), strike("Enter", kb.Enter))
		b.holds("[...document.querySelectorAll('#queue nav button')].slice(0, 4).map(e => e.className).join() == 'confirmed,corrected,corrected,corrected'")
		b.publish("Went through it")
		b.reads(".sets mark", words[0], words[1], words[3], words[2])
		b.reads(".sets li:nth-child(n+3) ins", "a name", "no word")

		b.open(site.url, "queue", "text", "🌊 The bank is by the river.\nPrices fall. We drink.")
		b.reads("#queue nav button span", words[4:]...)
	})
}
