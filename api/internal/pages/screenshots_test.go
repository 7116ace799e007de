package pages_test

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/imichi-dev/imichi/api/internal/apitest"
	"github.com/imichi-dev/imichi/internal/must"
)

var (
	screenshots = flag.String("screenshots", "", "the `folder` to write the manual's pictures to")
	gallery     = flag.String("gallery", "", "the `folder` to write every page to: light, dark and narrow")
)

type view struct{ name, address string }

// tour has a view of every page, for a knowledge base with the starter's ontology.
var tour = []view{
	{"front", "/"},
	{"search", address("search", "q", "riv")},
	{"suggestions", address("search", "q", "s", "part", "suggestions")},
	{"tree", address("tree", "code", "0")},
	{"index", address("index", "letter", "S")},
	{"class", address("concept", "code", "0", "lang", "ko")},
	{"concept", address("concept", "code", "312")},
	{"members", address("members", "code", "312")},
	{"word", address("word", "lemma", "run")},
	{"paths", address("paths", "from", "釣る", "to", "바다", "isa_weight", "8")},
	{"disambiguate", address("disambiguate", "text", "배를 타고 섬에 가서 배를 먹었다.", "equivalents", "en")},
	{"disambiguate-ja", address("disambiguate", "text", "橋を渡ってから、駅で電話をかけた。", "lang", "ja")},
	{"disambiguate-en", address("disambiguate", "text", "A crane stood on the bank of the river.")},
	{"subjects", address("subjects", "text", "The ship left the island at dawn. By noon the sea was rough, and the ship had to wait behind a smaller island.")},
	{"overview", "/overview"},
}

func BenchmarkPages(b *testing.B) {
	v := visit(b, apitest.Stored(b))
	for _, view := range tour {
		b.Run(view.name, func(b *testing.B) {
			visitor{b, v.handler}.get(view.address) // parses the template, and loads the analyser
			for b.Loop() {
				v.send(http.MethodGet, view.address, "")
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/page")
		})
	}
}

// The widths of a laptop and a phone.
const wide, narrow = 1280, 390

func (b browser) dress(width int64, scheme string) {
	b.do(chromedp.EmulateViewport(width, 800))
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	must.Get(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}))
}

func (b browser) save(shot chromedp.Action[[]byte], folder, name string) {
	path := filepath.Join(folder, name+".png")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, must.Get(chromedp.Run(b.ctx, shot)), 0o644)); err != nil {
		b.Fatal(err)
	}
}

func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("-screenshots names no folder")
	}
	b, site := launch(t), serve(t, apitest.Stored(t))
	shoot := func(name, url string, width int64, lastShown string) {
		b.dress(width, "light")
		b.load(chromedp.Navigate(url))
		b.shows(lastShown, "")
		bottom := fmt.Sprintf("Math.ceil(document.querySelector(%q).getBoundingClientRect().bottom)", lastShown)
		b.do(chromedp.EmulateViewport(width, must.Get(chromedp.Run(b.ctx, chromedp.Evaluate[int64](bottom)))+10))
		b.save(chromedp.CaptureScreenshot(), *screenshots, name)
	}
	lastShown := map[string]string{"disambiguate": "#decision", "paths": ".paths > :nth-child(2)"}
	for _, view := range tour {
		if last, ok := lastShown[view.name]; ok {
			shoot(view.name, site+view.address, wide, last)
		}
	}
	shoot("guides/web-app", serveWebApp(t), wide/2, "main:has(.word)")
}

func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("-gallery names no folder")
	}
	b, site := launch(t), serve(t, apitest.Stored(t))
	for _, view := range append(tour, view{"missing", "/word?lemma=florbix"}, view{"no-path", "/paths?from=0&to=9&relations=is-a"}) {
		t.Run(view.name, func(t *testing.T) {
			b := browser{t, b.ctx}
			if view.name == "suggestions" {
				b.do(chromedp.Navigate(site), focus("#q"), press("ban"))
				b.shows("[role=option]", "ban")
			} else {
				b.do(chromedp.Navigate(site + view.address))
			}
			for _, width := range []int64{wide, narrow} {
				for _, scheme := range []string{"light", "dark"} {
					b.dress(width, scheme)
					b.save(chromedp.FullScreenshot(100), *gallery, fmt.Sprintf("%s-%d-%s", view.name, width, scheme))
				}
			}
		})
	}
}
