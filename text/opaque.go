package text

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// OpaqueSpans finds the stretches of s that have no sense: URLs, e-mail
// addresses, @handles, file paths and whole emoji. They come in text order and
// do not overlap. It takes linear time, and allocates nothing for plain prose.
//
// Give it the text as it was written: [Normalise] turns ™️ into "TM".
func OpaqueSpans(s string) []Span {
	if isPlainProse(s) {
		return nil
	}
	var spans []Span
	for at := 0; at < len(s); {
		if size := emojiLength(s[at:]); size > 0 {
			spans = append(spans, Span{at, at + size})
			at += size
		} else if size, marked := addressRun(s[at:]); size > 0 {
			if marked {
				spans = appendAddress(spans, s[at:at+size], at)
			}
			at += size
		} else {
			_, size := utf8.DecodeRuneInString(s[at:])
			at += size
		}
	}
	return spans
}

// isPlainProse is a quick test that most texts with no opaque span pass.
func isPlainProse(s string) bool {
	for i := range len(s) {
		if b := s[i]; isTelling[b] && (b >= utf8.RuneSelf || i+1 < len(s) && s[i+1] > ' ') {
			return false
		}
	}
	return true
}

// isTelling holds the marks of addresses, and the first bytes of pictographs, the keycap and the emoji selector.
var isTelling = [256]bool{'.': true, '@': true, '/': true, '\\': true, 0xE2: true, 0xF0: true, 0xEF: true}

// emojiLength gives the length of the emoji that begins s, or 0. A digit or a
// sign such as © is one only with the selector or keycap after it.
func emojiLength(s string) int {
	r, size := utf8.DecodeRuneInString(s)
	pictograph := 0x1F1E6 <= r && r <= 0x1FAFF || 0x2600 <= r && r <= 0x27BF || 0x231A <= r && r <= 0x23FF || 0x2B00 <= r && r <= 0x2B55
	selected := strings.HasPrefix(s[size:], "\uFE0F") || strings.HasPrefix(s[size:], "\u20E3")
	if !pictograph && (!selected || unicode.IsLetter(r) && r != 'ℹ' || unicode.IsSpace(r)) {
		return 0
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(s, -1)
	return len(cluster)
}

// addressRun gives the length of the prefix of s that an address could lie in,
// and whether a mark that addresses have stands in it before its last byte.
// Letters beyond ASCII count if they are Latin, or follow a slash in a URL and
// are not hiragana, in which a Japanese sentence would go on.
func addressRun(s string) (length int, marked bool) {
	var previous rune
	inURL := false
	for i, r := range s {
		ascii := ' ' < r && r < 0x7F && r != '<' && r != '>' && r != '"'
		inPath := inURL && (previous == '/' || previous >= utf8.RuneSelf) && unicode.IsLetter(r) && !unicode.Is(unicode.Hiragana, r)
		accented := 0xC0 <= r && r <= 0x24F
		if !ascii && !inPath && !accented || r <= '9' && emojiLength(s[i:]) > 0 {
			return i, marked
		}
		marked = marked || previous == '.' || previous == '@' || previous == '/' || previous == '\\'
		inURL = inURL || previous == '/' && r == '/'
		previous = r
	}
	return len(s), marked
}

// address matches the kinds of address, as its first group. A bare host or file
// name needs a well-known ending, since people leave out the space after a stop.
var address = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\pL\d./\\])(` + strings.Join(addressKinds, "|") + `)`)
})

var addressKinds = []string{
	`(?i:[a-z]{2,10}://|www\.|mailto:).+`,         // URL
	`[\pL\w.+%-]+@[\pL\w-]+(?:\.[\pL\w-]+)*`,      // e-mail address
	`@\w+(?:[.@]\w+)*`,                            // handle
	`(?:[A-Za-z]:[\\/]|\\\\|~/|\.\.?/)[\pL\w.].*`, // path from a drive, a share, the home or the current folder
	`/[\w.-]+/[\w.].*`,                            // path from the root
	`[\pL\w][\pL\w./\\-]*\.(?:com|org|net|edu|gov|io|dev|jp|kr|uk|html?|php|pdf|txt|csv|json|xml|md|docx?|xlsx?|pptx?|jpe?g|png|gif|zip|exe|js|py)\b(?:/.*)?`,
}

// appendAddress appends the addresses in a run that begins at offset.
func appendAddress(spans []Span, run string, offset int) []Span {
	// Each search may read to the end of the run, so their number is bounded.
	const mostAddresses = 32
	for _, match := range address().FindAllStringSubmatchIndex(run, mostAddresses) {
		found := run[match[2]:match[3]]
		closers := ".,;:!?)]}'*"
		if strings.Contains(found, "(") {
			closers = ".,;:!?]}'*"
		}
		spans = append(spans, Span{offset + match[2], offset + match[2] + len(strings.TrimRight(found, closers))})
	}
	return spans
}
