package ja

import (
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// Options has words found by their readings too, if the sentence seems to write
// in kana what is usually kanji: it has few kanji, or it has a syllable such
// as きょ or しゅ, which is of Chinese origin and in no particle or ending.
func (japanese) Options(sentence string) lattice.Options {
	const (
		kanaToKanji = 12 // ordinary prose has about two to one
		longKana    = 12 // a shorter sentence often has no kanji by chance
		// soundCost keeps rare nouns from swallowing runs of particles. It was chosen on
		// running text, as written and with its kanji respelled.
		soundCost = 3000
	)
	hira, kata, kanji, chinese, previous := 0, 0, 0, false, ' '
	for _, r := range sentence {
		switch {
		case isHiragana(r):
			hira++
			chinese = chinese || r == 'ゅ' || r == 'ょ' && previous != 'し' && previous != 'ち'
		case isKatakana(r):
			kata++
		case isKanji(r):
			kanji++
		}
		previous = r
	}
	switch {
	case kanji == 0 && (chinese || hira >= longKana):
		return lattice.Options{Sounds: true}
	case chinese || hira > kanaToKanji*kanji || hira == 0 && kata > kanji:
		return lattice.Options{Sounds: true, SoundCost: soundCost}
	}
	return lattice.Options{}
}
