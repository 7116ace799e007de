package pages_test

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imichi-dev/imichi/api/internal/apitest"
)

// lookupTests are of finding words and concepts.
func lookupTests(b browser) {
	site, smallSite := serve(b.T, apitest.Starter(b.T)), serve(b.T, small())

	b.run("inflected forms find their words", func(b browser) {
		b.open(site, "search", "q", "かけた")
		b.reads(".entries li:first-child a", "かける")
		b.open(smallSite, "search", "q", "banks")
		b.reads(".entries a", "bank", "Banks")
		b.load(click(".entries li:last-child a"))
		b.reads("h1", "Banks")
		b.reads(".form-of a", "bank")
		b.open(site, "word", "lemma", "먹었다")
		b.reads("h1", "먹다")
		b.open(site, "paths", "from", "食べた", "to", "海")
		b.shows(".path-ends", "食べる")
	})

	b.run("a search shows what does match", func(b browser) {
		b.open(smallSite, "search", "q", "cafe")
		b.load(click("[href*='kind=concept']"))
		b.shows(".empty", "No concept matches, but these words do")
		b.reads(".entries a", "cafe")
		b.open(smallSite, "search", "q", "70 finance")
		b.reads(".entries a", "70 finance")
	})

	b.run("words and glosses stand once", func(b browser) {
		b.open(smallSite, "concept", "code", "3")
		b.reads(".words dd a:not(.all)", "fall", "fell", "Banks")
		b.open(smallSite, "word", "lemma", "fell")
		b.holds("document.querySelector('.senses').textContent.split('to hew').length == 2")
	})

	b.run("conditions are in plain words", func(b browser) {
		b.open(smallSite, "word", "lemma", "drink")
		b.shows(".facts", "its clause is negative")
	})

	b.run("a cell of the class map lists its relations", func(b browser) {
		b.open(smallSite, "overview")
		b.load(click(".map a[href$='from=3&to=0']"))
		b.reads("#relations td:nth-child(4)", "9", "4", "2", "1")
	})

	b.run("the picture follows the filter", func(b browser) {
		b.open(smallSite, "concept", "code", "30")
		b.shows(".picture", "owner-of")
		b.load(click("[href*='direction=out']"))
		b.holds("%s.length == 5 && !%[1]s.includes('owner-of')", texts(".picture .edge text"))
	})

	b.run("the API's reference has a way back, and the theme", func(b browser) {
		b.open(smallSite, "docs")
		b.shows(".opblock", "/")
		b.do(click("#theme"))
		b.holds("getComputedStyle(document.querySelector('#reference')).filter.includes('invert(1)')")
		b.do(click("body > header a"))
		b.shows("h1", "Which sense")
		b.holds("document.documentElement.dataset.theme == 'dark'")
	})
}

// hierarchyTests are of the tree, and of a concept's place in it.
func hierarchyTests(b browser) {
	site, thesaurusSite := serve(b.T, apitest.Starter(b.T)), serve(b.T, thesaurus())

	b.run("siblings go by label, or by class mark", func(b browser) {
		b.open(thesaurusSite, "tree", "code", "urn:t:1")
		b.holds("%s.slice(0, 4).join() == 'Écoles,field 2,field 3,field 4'", texts(".tree bdi"))
		b.open(site, "tree")
		b.reads(".tree code", strings.Split("0123456789", "")...)
	})

	b.run("a concept's name comes first, and all its parents", func(b browser) {
		b.open(thesaurusSite, "concept", "code", "urn:t:0")
		b.holds("document.querySelector('h1').getBoundingClientRect().top < 200")
		b.holds("%s.length == %d", texts(".parents bdi"), manyParents)
	})

	b.run("the tree is at hand by keyboard and on a phone", func(b browser) {
		b.do(chromedp.EmulateViewport(narrow, 700))
		b.open(site, "concept", "code", "312")
		b.do(press(kb.Tab+kb.Tab), strike("Enter", kb.Enter))
		b.shows(".tree :focus", "312")
		b.open(site, "concept", "code", "311")
		b.holds("document.querySelector('.button[href=\"#hierarchy\"]').getBoundingClientRect().bottom < 700")
		b.do(click(".button[href='#hierarchy']"))
		b.holds("(box => box.top > 0 && box.bottom < 700)(document.querySelector('.tree :focus').getBoundingClientRect())")
	})

	b.run("branches stay open over a reload", func(b browser) {
		const open = ".twist[aria-expanded=true] + .concept code"
		b.open(site, "tree")
		for _, code := range []string{"3", "31", "5"} {
			b.do(click(".twist[href$='=" + code + "']"))
			b.holds("%s.includes(%q)", texts(open), code)
		}
		b.do(click(".twist[href$='=5']"))
		b.reads(open, "3", "31")
		b.load(chromedp.Reload())
		b.holds("document.querySelector('.tree ul[hidden]')")
		b.reads(open, "3", "31")
	})
}
