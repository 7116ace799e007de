package text_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/text"
)

// opaqueCases have their opaque spans in «».
var opaqueCases = []string{
	"See «https://example.com/a?b=c#d», or («www.example.org»).",
	"詳細は«https://example.jp/wiki/東京タワー»を見て。«example.co.kr»에서 «kim@example.com»으로",
	"Ask «@night_owl», «ann.lee+x@example.com»,«bo@example.com» or URL:«HTTP://EXAMPLE.COM/A_(b)».",
	`Open «/usr/local/bin», «~/notes», «C:\Users\ann» and «docs/résumé.pdf».`,
	"Nice«👍🏽»«👨‍👩‍👧» «🇯🇵»«🇰🇷» top«1️⃣» Acme«™️» «❤»",
	// Each of these has one sign alone that it is no plain prose.
	"«@ann»", `«C:\a»`, "«a.jp»", "«/a/b»", "«☀»", "«🍣»", "«©️»",
	"and/or he/she/it 3/4 3.5 e.g. U.S. stop.Then it.come 5 @ 3 Acme™ © 2020 km/h wait.../no",
}

func TestOpaqueSpans(t *testing.T) {
	for _, marked := range opaqueCases {
		s := strings.NewReplacer("«", "", "»", "").Replace(marked)
		var want, got []string
		for _, match := range regexp.MustCompile("«(.*?)»").FindAllStringSubmatch(marked, -1) {
			want = append(want, match[1])
		}
		for _, span := range text.OpaqueSpans(s) {
			got = append(got, s[span.Start:span.End])
		}
		assert.Equal(t, want, got)
	}
}

func TestProseCostsOpaqueSpansNoAllocation(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() { text.OpaqueSpans("It rained. 비가 왔다. 雨が降った。") }))
}

func FuzzOpaqueSpans(f *testing.F) {
	for _, s := range opaqueCases {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		end := 0
		for _, span := range text.OpaqueSpans(s) {
			require.True(t, end <= span.Start && span.Start < span.End && span.End <= len(s), "%v after %d", span, end)
			end = span.End
		}
	})
}
