package ja

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
)

// A run is a stretch of a word that either spells its sound, as kana does, or does not.
type run struct {
	text.Span
	form    string // folded, with kana in hiragana
	spelled bool
}

// cutRuns cuts a span into runs, leaving out any furigana in brackets. It puts them in room.
func cutRuns(room []run, s string, span text.Span) []run {
	runs := room[:0]
	for at := span.Start; at < span.End; {
		if length := furiganaLength(s[at:span.End]); length > 0 {
			at += length
			continue
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		spelled := isSpelledKana(r) || 'ｦ' <= r && r <= 'ﾟ' || !isKanji(r) && !text.IsAlphanumeric(r)
		if last := len(runs) - 1; last >= 0 && runs[last].End == at && (runs[last].spelled == spelled || unicode.IsMark(r)) {
			runs[last].End += size
		} else {
			runs = append(runs, run{Span: text.Span{Start: at, End: at + size}, spelled: spelled})
		}
		at += size
	}
	joined := runs[:0]
	for _, r := range runs {
		r.form = hiragana(text.Fold(s[r.Start:r.End]))
		if last := len(joined) - 1; last >= 0 && joined[last].spelled == r.spelled { // furigana parted them
			joined[last].End, joined[last].form = r.End, joined[last].form+r.form
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// furiganaLength gives the length of the kana in brackets that begins s, or 0.
func furiganaLength(s string) int {
	r, size := utf8.DecodeRuneInString(s)
	if isKana(r) || isKanji(r) {
		return 0
	}
	opener, _ := utf8.DecodeRuneInString(text.Fold(s[:size]))
	if closers[opener] == "" {
		return 0
	}
	rest := strings.TrimLeftFunc(s[size:], isKana)
	if _, size = utf8.DecodeRuneInString(rest); text.Fold(rest[:size]) != closers[opener] {
		return 0
	}
	return len(s) - len(rest) + size
}

func joinRuns(runs []run) string {
	joined := ""
	for _, r := range runs { // most words are one run, which is then not copied
		joined += r.form
	}
	return joined
}

// alignRuby shares a reading among the runs of kanji, by finding the kana between
// them in it. If that is not there, the whole reading stands over the whole word.
func alignRuby(runs []run, reading string) (ruby []text.Ruby) {
	if !slices.ContainsFunc(runs, func(r run) bool { return strings.ContainsFunc(r.form, isKanji) }) {
		return nil
	}
	rest := reading
	for i, r := range runs {
		length := len(rest) // of the run's reading
		switch {
		case r.spelled && strings.HasPrefix(rest, r.form):
			length = len(r.form)
		case r.spelled:
			length = -1
		case i+2 == len(runs):
			length -= len(runs[i+1].form)
		case i+2 < len(runs):
			least := min(len(rest), kanaSize*max(1, countKanji(r.form)))
			if length = strings.Index(rest[least:], runs[i+1].form); length >= 0 {
				length += least
			}
		}
		if length < 0 || length == 0 && !r.spelled {
			return []text.Ruby{{Span: text.Span{Start: runs[0].Start, End: runs[len(runs)-1].End}, Text: reading}}
		}
		if strings.ContainsFunc(r.form, isKanji) {
			ruby = append(ruby, text.Ruby{Span: r.Span, Text: rest[:length]})
		}
		rest = rest[length:]
	}
	return ruby
}
