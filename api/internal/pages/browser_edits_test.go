package pages_test

import (
	"net/http"

	"github.com/chromedp/chromedp/kb"
)

func conceptEditTests(b browser) {
	b.edit("labels and definitions", func(b browser, site editable) {
		b.open(site.url, "concept", "code", "002")
		b.begin("h1", "Rename")
		b.do(press("brook"), strike("Enter", kb.Enter)) // the old label is selected
		b.shows("h1 .pending", "brook")
		b.begin("h1", "Rename")
		b.holds("document.activeElement.value == 'brook'")
		b.fill("text", "stream")
		b.accept()
		b.begin(".labels", "Rename in ko")
		b.begin("#editor", "Remove")
		b.shows(".labels .pending", "removed")
		for _, kind := range []string{"alternative", "hidden"} {
			b.begin(".edits", "Add a label")
			b.fill("text", kind+" flow", "kind", kind)
			b.accept()
		}
		b.begin(".edits", "Add a definition")
		b.fill("text", "Water that runs.")
		b.accept()
		b.reload()
		b.reads(".pending bdi", "stream", "removed", "alternative flow", "hidden flow", "Water that runs.")
		b.publish("Plainer")

		b.open(site.url, "concept", "code", "002")
		b.holds("document.querySelector('#tray').hidden")
		b.reads("h1, .meaning, .terms bdi", "stream", "Water that runs.", "alternative flow", "hidden flow")
		b.begin(".terms", "Edit this label")
		b.fill("text", "course")
		b.accept()
		b.begin(".meaning", "Edit the definition")
		b.begin("#editor", "Remove")
		b.shows(".meaning .pending", "removed")
		b.publish("Plainer still")
		site.stands(
			`{"op": "label", "concept": "002", "lang": "en", "text": "stream"}`,
			`{"op": "unlabel", "concept": "002", "lang": "ko", "text": "강"}`,
			`{"op": "label", "concept": "002", "lang": "en", "kind": "alternative", "text": "alternative flow"}`,
			`{"op": "label", "concept": "002", "lang": "en", "kind": "hidden", "text": "hidden flow"}`,
			`{"op": "define", "concept": "002", "lang": "en", "text": "Water that runs."}`,
			`{"op": "unlabel", "concept": "002", "lang": "en", "kind": "alternative", "text": "alternative flow"}`,
			`{"op": "label", "concept": "002", "lang": "en", "kind": "alternative", "text": "course"}`,
			`{"op": "undefine", "concept": "002", "lang": "en"}`)
	})

	b.edit("add, move, merge and deprecate", func(b browser, site editable) {
		b.open(site.url, "concept", "code", "00")
		b.begin(".edits", "Add a child")
		b.fill("concept", "002", "labels.en", "shore", "labels.ja", "岸")
		b.do(click("#editor .primary"))
		b.shows("#editor .failure", "there is a concept with this code already")
		b.fill("concept", "S1")
		b.accept()
		b.begin("article", "Move")
		b.pick("parents", "riverbed", "riverbed")
		b.do(click("#editor .primary"))
		b.shows("#editor .failure", "cycle")
		b.do(press(kb.Escape))

		b.open(site.url, "concept", "code", "001")
		b.begin("article", "Move")
		b.do(press(kb.Backspace + "sho"))
		b.shows("#editor [aria-selected=true]", "in the draft")
		b.holds("!document.querySelector('#editor form').checkValidity()") // typed, but not picked
		b.do(strike("Enter", kb.Enter))
		b.accept()
		b.open(site.url, "concept", "code", "000")
		b.begin(".edits", "Merge")
		b.pick("into", "川", "river")
		b.accept()
		b.open(site.url, "concept", "code", "5")
		b.begin(".edits", "Deprecate")
		b.pick("replacement", "anim", "animal")
		b.accept()
		b.publish("Tidier")

		b.open(site.url, "concept", "code", "5")
		b.begin(".edits", "Use it again")
		b.shows(".pending", "in use")
		b.publish("Pets stay")
		site.stands(
			`{"op": "add-concept", "concept": "S1", "parents": ["00"], "labels": {"en": "shore", "ja": "岸"}}`,
			`{"op": "move", "concept": "001", "parents": ["S1"]}`,
			`{"op": "merge", "concept": "000", "into": "002"}`,
			`{"op": "deprecate", "concept": "5", "replacement": "01"}`,
			`{"op": "undeprecate", "concept": "5"}`)
	}, http.StatusUnprocessableEntity)

	b.edit("relations, with their penalties and paths", func(b browser, site editable) {
		b.open(site.url, "concept", "code", "30", "sort", "count")
		b.begin("#relations tr:nth-child(1)", "Edit this relation")
		b.do(press("20"))
		b.accept()
		b.begin("#relations tr:nth-child(2)", "Edit this relation")
		b.fill("relation", "instrument")
		b.accept()
		b.begin("#relations tr:nth-child(3)", "Edit this relation")
		b.begin("#editor", "Remove")
		b.shows("#relations tr:nth-child(3) .pending", "removed")
		b.begin("#relations", "Add a relation")
		b.pick("target", "pet", "pet")
		b.begin("#editor", "Swap the ends")
		b.fill("relation", "agent")
		b.accept()
		b.shows("#relations h2 .pending", "pet agent → drink, count 1")

		b.load(click("#tray .primary"))
		b.reads("#changes li:first-child :is(.subject, del, ins)", "30 drink theme → 003 water", "count 9", "count 20")
		b.holds("%s.some(row => /^5 pet agent → 30 drink – ?[0-9.]+ ?new$/.test(row))", texts("#penalties tr"))
		b.holds("%s.some(row => /^dog dog owner-of → 30 drink [0-9.]+ ?– ?gone$/.test(row))", texts("#penalties tr"))
		b.shows("#moved-paths li:last-child ins", "agent → drink")
		b.sign("Counted again")
		site.stands(
			`{"op": "relate", "source": "30", "relation": "theme", "target": "003", "count": 20}`,
			`{"op": "unrelate", "source": "30", "relation": "source", "target": "002"}`,
			`{"op": "relate", "source": "30", "relation": "instrument", "target": "002", "count": 4}`,
			`{"op": "unrelate", "source": "dog", "relation": "owner-of", "target": "30"}`,
			`{"op": "relate", "source": "5", "relation": "agent", "target": "30", "count": 1}`)
	})
}

func senseEditTests(b browser) {
	b.edit("senses", func(b browser, site editable) {
		b.open(site.url, "word", "lemma", "bank")
		b.begin(".senses", "Edit the gloss")
		b.fill("gloss", "a lender")
		b.accept()
		b.begin(".senses", "File it under other concepts")
		b.pick("concepts", "society", "society")
		b.accept()
		b.begin("section", "Add a sense")
		b.fill("gloss", "to tilt in a turn", "pos", "verb")
		b.pick("concepts", "action", "action")
		b.accept()
		b.open(site.url, "search", "q", "weir")
		b.begin(".empty", "Add it as a word")
		b.fill("gloss", "a low dam")
		b.accept()
		b.publish("More senses")

		b.open(site.url, "word", "lemma", "bank")
		b.reads(".definition", "noun a lender", "noun the land beside a river", "verb to tilt in a turn")
		b.reads(".senses .concept bdi", "finance", "society", "river bank", "action")
		b.reads("#history .what b", "Gloss", "Filed under", "Sense")
		b.open(site.url, "word", "lemma", "weir")
		b.shows(".definition", "a low dam")
	})

	b.edit("answers", func(b browser, site editable) {
		const text = "🌊 It is a cafe. " + sentence + " Banks fell."
		b.open(site.url, "disambiguate", "text", text, "word", "34-38")
		b.begin(".candidates", "Correct to this")
		b.reads(".passage .drafted u", "bank")
		choose := func(word string) {
			b.holds("(e => e && (e.click(), true))([...document.querySelectorAll('.passage u')].find(e => e.textContent == %q))", word)
			b.holds("document.querySelector('#bounds input').value == %q", word)
		}
		choose("river")
		b.begin("#correction", "No word")
		b.begin("#correction", "A name") // in its place
		b.reads("#decision [aria-pressed=true]", "A name")
		choose("drank")
		b.begin("#correction", "No word")
		choose("cafe")
		b.do(click("#correction details:last-child summary"))
		b.set("#bounds input", "a cafe")
		b.load(click("#bounds button"))
		b.begin("#correction", "A new sense")
		b.fill("lemma", "a cafe", "gloss", "some coffee house")
		b.accept()

		b.load(click("#tray .primary"))
		b.reads("#changes mark", "bank", "river", "drank", "a cafe")
		b.holds("document.querySelector('#probe textarea').value == %q", text)
		b.shows("#answers ins", "some coffee house")
		b.reads("#answers li:nth-last-child(-n+3) ins span", "no word", "a firm that keeps money (bank.1)", "a name")
		b.sign("Read again")
		b.open(site.url, "disambiguate", "text", sentence)
		b.reads(".passage small", "firm that keeps money", "name")

		// A later draft is tried on those sentences.
		b.begin(".candidates [aria-current]", "Gloss")
		b.fill("gloss", "a lender")
		b.accept()
		b.load(click("#tray .primary"))
		b.reads("#corrections :is(.subject, del span, ins span)", sentence, "a firm that keeps money (bank.1)", "a lender (bank.1)")
	})
}
