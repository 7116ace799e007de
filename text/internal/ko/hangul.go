package ko

// The layout of the Hangul syllables in Unicode.
const finals, vowels = 28, 21

func isSyllable(r rune) bool { return '가' <= r && r <= '힣' }

// initial gives the syllable of the same first consonant with the vowel ㅏ.
func initial(r rune) rune { return r - (r-'가')%(vowels*finals) }

// final gives the syllable of the same last consonant that begins with 가.
func final(r rune) rune { return '가' + (r-'가')%finals }
