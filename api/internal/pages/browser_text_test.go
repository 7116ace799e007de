package pages_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imichi-dev/imichi/api/internal/apitest"
)

// readingTests are of what the page of a text says.
func readingTests(b browser) {
	site, smallSite := serve(b.T, apitest.Starter(b.T)), serve(b.T, small())

	b.run("a sense in short stands under each word", func(b browser) {
		b.open(smallSite, "disambiguate", "text", "The river.")
		b.reads(".passage small", "large stream")
		b.open(site, "disambiguate", "text", "배를 타고 섬에 갔다.")
		b.shows(".passage small", "ship")
		b.holds("%s.every(caption => /^[ -~…]+$/.test(caption))", texts(".passage small")) // even where the gloss is only a label
	})

	b.run("kanji have furigana, and endings have names", func(b browser) {
		b.open(site, "disambiguate", "text", "橋を渡らなかった。")
		b.reads(".passage rt", "はし", "わた")
		b.do(click(".passage button:last-of-type"))
		b.reads("#decision .form", "渡らなかった: negative, past")
	})

	b.run("equivalents stand under the words, and lead to their senses", func(b browser) {
		b.open(site, "disambiguate", "text", "배를 타고 섬에 가서 배를 먹었다.")
		b.holds("document.querySelector('select[name=equivalents]').value = 'ja'")
		b.load(click(".passage button:nth-of-type(5)"))
		b.reads(".passage button:is(:nth-of-type(1), :nth-of-type(5)) small[lang=ja]", "船", "梨")
		b.load(click(".equivalents a"))
		b.reads("h1", "梨")
		b.holds("document.querySelector('.senses :target')")
	})

	b.run("names, numbers and emoji have no sense, and stay whole", func(b browser) {
		b.open(site, "disambiguate", "text", "Yesterday Mr. Quillfeather paid 300 dollars 1️⃣ at the bank™️.")
		b.holds("%s.includes('name') && %[1]s.includes('number')", texts(".passage .senseless small"))
		b.holds("!%s.some(word => /[1™\ufe0f\u20e3]/u.test(word))", texts(".passage u"))
		b.shows(".passage", "1️⃣")
		b.do(click(".passage .senseless"))
		b.shows("#decision .badge", "a name")
		b.open(smallSite, "disambiguate", "text", "We sat in a café.")
		b.shows(".passage button:last-of-type small", "small restaurant")
	})

	b.run("figures have a heading and one scale, and methods are explained", func(b browser) {
		b.open(site, "disambiguate", "text", "駅で電話をかけた。", "word", "5-7")
		b.shows("#decision > :last-child h3", "Share of these reasons")
		b.holds("%s.every(figure => /^\\d+%%$/.test(figure))", texts("#decision .number"))
		b.holds("Math.abs(%s.reduce((sum, share) => sum + parseInt(share), 0) - 100) < 4", texts(".evidence .number"))
		b.do(click(".methods summary"))
		b.holds("%s.length == %s.length && %[1]s.every(note => note)", texts(".methods dd"), texts(".verdicts li"))
	})

	b.run("reasons name their words, are true, and stand once", func(b browser) {
		b.open(site, "disambiguate", "text", "駅で電話をかけた。", "word", "5-7")
		b.shows(".summary", "電話を")
		b.open(site, "disambiguate", "text", "배를 타고 섬에 갔다.", "word", "0-1", "method", "pattern")
		b.shows(".evidence p", "the class ")
		for _, method := range []string{"auto", "cooccurrence"} {
			b.open(site, "disambiguate", "text", "The river burst its banks by the river, near a power plant.", "word", "20-25", "method", method)
			b.holds("(rows => rows.length && new Set(rows).size == rows.length)(%s)", texts(".evidence p:first-of-type"))
			b.holds("[...document.querySelectorAll('.evidence li')].every(row => !/(this|one) use\\b/.test(row.textContent) || row.querySelector('blockquote'))")
		}
	})

	b.run("an unknown word is told its true cause", func(b browser) {
		b.open(site, "disambiguate", "text", "A florbix swam.", "word", "2-9")
		b.shows("#decision .empty", "A pack knows")
		b.open(smallSite, "disambiguate", "text", "A florbix swam.", "word", "2-9")
		b.reads("#decision .empty", "No sense is given: the lexicon lacks this word.")
		b.open(site, "disambiguate", "text", "바다", "lexicon", "en-starter", "word", "0-2")
		b.shows("#decision .empty", "choose the lexicon ko-starter for it.")
		b.holds("!%s[0].includes('pack')", texts("#decision .empty"))
	})

	b.run("a candidate and an example lead to their own word", func(b browser) {
		b.open(site, "disambiguate", "text", "음악을 들어요.", "word", "4-7") // 듣다, or else 들다
		b.load(click(".candidates a:has(b)"))
		b.reads("h1", "들다")
		b.holds("document.querySelector('.senses :target')")
		b.open(smallSite, "word", "lemma", "cafe")
		b.load(click(".examples a"))
		b.reads("#decision h2", "cafe") // and not "bank", which has more senses
	})
}

// placeTests are of keeping the visitor's word, place and input.
func placeTests(b browser) {
	site := serve(b.T, small())

	b.run("a long text keeps its word and place", func(b browser) {
		const word = ".passage button:nth-of-type(599)"
		same := func() {
			b.Helper()
			b.holds("document.querySelector(%q).ariaPressed == 'true'", word)
			b.reads("#decision h2", "bank")
			b.holds("(p => Math.abs(p.querySelector(%q).offsetTop - p.scrollTop - p.clientHeight / 2) < p.clientHeight / 2)(document.querySelector('.passage'))", word)
		}
		b.open(site, "disambiguate", "method", "ontology")
		b.holds("document.querySelector('textarea').value = %q", strings.Repeat(sentence+"\n", 220))
		b.load(click(".composer .primary"))
		b.do(click(word))
		same()
		b.load(click(".evidence .button"))
		b.load(chromedp.NavigateBack())
		same()
		b.holds("document.querySelector('select[name=method]').value = 'kang'")
		b.load(click(".composer .primary"))
		same()
		b.load(click(".languages [lang=ja]"))
		same()
		b.reads(".languages [aria-current]", "日本語")
		b.holds("document.querySelector('select[name=method]').value == 'kang'")
		b.load(click(".languages [lang=en]"))
	})

	b.run("a word obeys the method's menu", func(b browser) {
		b.open(site, "disambiguate", "text", sentence)
		b.holds("document.querySelector('select[name=method]').value = 'baseline'")
		b.load(click(".passage button:nth-of-type(2)"))
		b.shows("#decision", "Score by baseline")
		b.holds("document.querySelector('select[name=method]').value == 'baseline'")
	})

	b.run("what is typed is kept, and the labels' language lasts", func(b browser) {
		b.open(site, "paths")
		b.do(focus("[name=from]"), press("dog"), click(".pair .button"))
		b.holds("document.querySelector('[name=to]').value == 'dog'")
		b.do(focus("[name=from]"), press("water"))
		b.load(click(".pair .button"))
		b.holds("location.search.startsWith('?from=dog&') && location.search.includes('to=water')")

		b.open(site, "disambiguate")
		b.do(focus("textarea"), press("unsent"))
		b.load(click(".languages [lang=ja]"))
		b.holds("document.querySelector('textarea').value == 'unsent'")
		b.load(follow(site))
		b.shows(".tiles", "自然")
		b.load(click(".languages [lang=en]"))
		b.do(chromedp.Navigate(site))
		b.shows(".tiles", "nature")
	})
}

func TestCaptionsAreShort(t *testing.T) {
	equal(t, visit(t, small()).get(address("disambiguate", "text", "the cafe by the river")).text(".passage small"), "small restaurant that… | large stream")
}
