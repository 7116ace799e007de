package pages_test

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imichi-dev/imichi/internal/must"
)

func TestInChromium(t *testing.T) {
	b, site, largeSite := launch(t), serve(t, small()), serve(t, large())

	b.run("search, concept, relation, path", func(b browser) {
		b.do(chromedp.Navigate(site), strike("/", "/"), press("riverb"))
		b.reads("[role=option] bdi", "riverbed")
		b.do(press(kb.Backspace))
		b.shows("[role=option]", "002")
		b.do(press(kb.ArrowDown))
		b.load(strike("Enter", kb.Enter))
		b.shows("h1", "river")
		b.load(click(".picture .box[href$='code=30']"))
		b.load(click(".chips [href*=source]"))
		b.load(click("#relations tbody .relation"))
		b.shows(".step", "count 2")

		b.set("[name=to]", "")
		b.do(focus("[name=to]"), press("水"))
		b.shows("#to-suggestions", "water")
		b.do(press(kb.ArrowDown), strike("Enter", kb.Enter), click("[name=prefer_direct]"))
		b.load(click(".query .primary"))
		b.shows(".chain", "count 9")
		b.holds("location.search.includes('to=003') && location.search.includes('prefer_direct=true')")
	})

	b.run("text, word, evidence, concept", func(b browser) {
		b.do(chromedp.Navigate(site+"/disambiguate?method=ontology"), focus("textarea"), press(sentence))
		b.load(click(".composer .primary"))
		b.do(click(".passage button:last-of-type"))
		b.shows("#decision h2", "river")
		b.do(press(kb.ArrowLeft))
		b.shows(".candidates [aria-current]", "the land beside a river")
		b.holds("location.search.includes('word=18-22')")
		chosen := must.Get(chromedp.Run(b.ctx, chromedp.Location()))
		b.load(click(".evidence .button"))
		b.shows(".chain", "river bank")
		b.load(chromedp.Navigate(chosen))
		b.shows("#decision h2", "bank")
		b.load(click(".evidence .concept[href$='001']"))
		b.shows("h1", "river bank")
	})

	b.run("the tree opens by keyboard", func(b browser) {
		b.do(chromedp.Navigate(largeSite+"/tree"), focus(".tree .concept"), press(kb.ArrowRight))
		b.shows(".tree .more", "19,961 more")
		b.do(press(kb.ArrowDown))
		b.shows(":focus", "term 0")
		b.do(focus(".tree .more a"), press(kb.Enter))
		b.shows(":focus", "term 40")
		b.holds("document.querySelectorAll('.tree ul > li').length == 81")
		b.do(press(kb.ArrowLeft + kb.ArrowLeft))
		b.holds("document.querySelector('.tree ul').hidden && document.activeElement.textContent.includes('hub')")
	})

	b.run("suggestions are text", func(b browser) {
		b.do(chromedp.Navigate(site), focus("#q"), press(`"><img`))
		b.shows("[role=option]", hostile[1])
		b.holds("!document.querySelector('[role=listbox] img')")
	})

	b.run("the theme is remembered", func(b browser) {
		const scheme = "getComputedStyle(document.documentElement).colorScheme == %q"
		b.do(chromedp.Navigate(site), click("#theme"), chromedp.Navigate(site+"/overview"))
		b.holds(scheme, "dark")
		b.do(click("#theme"))
		b.holds(scheme, "light dark")
	})

	b.run("nothing overflows a narrow screen", func(b browser) {
		b.do(chromedp.EmulateViewport(340, 700))
		for _, page := range []string{
			site, site + "/concept?code=70", site + "/paths?from=dog&to=water", site + "/overview", site + "/word?lemma=drink",
			site + address("disambiguate", "text", sentence), largeSite + "/concept?code=hub", largeSite + "/search?q=term",
		} {
			b.do(chromedp.Navigate(page))
			b.holds("document.documentElement.scrollWidth <= 340 /* %s */", page)
		}
	})

	for _, tests := range []func(browser){readingTests, subjectTests, placeTests, lookupTests, hierarchyTests, conceptEditTests, senseEditTests, draftTests, queueTests} {
		tests(b)
	}

	b.run("without script", func(b browser) {
		must.Get(chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
		b.do(chromedp.Navigate(site), focus("textarea"), press(sentence))
		b.load(click(".composer .primary"))
		b.load(click(".passage button"))
		b.shows("#decision h2", "drink")
		b.load(click("#decision .concept"))
		b.load(click(".tree .twist[href$='code=0']"))
		b.shows(".tree", "animal")
	})
}
