package packs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
)

var (
	jmPriorities = table("jmdict-marks.tsv", asNumber)
	jmRareMarks  = table("jmdict-rare.tsv", asString[string])
)

// newsBands is the number of bands, of a thousand words each, into which JMdict
// ranks the commonest words of a newspaper.
const newsBands = 24

// spell gives the sense its spellings, and the frequency that their marks
// suggest. common holds, by spelling, the rows of any entry that have a priority mark.
func (s *jmSense) spell(common map[string][]*termRow) {
	s.Lemma = s.row.term
	// A score favours the newspaper's readings, where the editors' order
	// follows ordinary use: 明日 is あした before it is みょうにち.
	usual := s.row
	var spellings []string
	for _, row := range s.rows {
		if row.term == s.Lemma && row.isCommon() && row.place() < usual.place() {
			usual = row
		}
		s.Frequency = max(s.Frequency, row.priority())
		spellings = lists.AppendNew(spellings, row.term, row.reading)
	}
	s.Reading = usual.reading
	for _, spelling := range spellings {
		rivals := s.givesWayTo(spelling, common)
		// A reading that has this very sense as a word of its own is no way to
		// write this word: ビール is not 麦酒, which is read ばくしゅ.
		isReading := !slices.ContainsFunc(s.rows, func(row *termRow) bool { return row.term == spelling })
		if isReading && slices.ContainsFunc(rivals, func(row *termRow) bool { return slices.Equal(row.glosses, s.row.glosses) }) {
			continue
		}
		if spelling != s.Lemma {
			s.Variants = append(s.Variants, spelling)
		}
		if len(rivals) > 0 || s.isRare(spelling) {
			s.RareSpellings = append(s.RareSpellings, spelling)
		}
	}
}

// givesWayTo gives the rows in which a spelling is common, if in this sense it is
// secondary and not common: 降る can be read くだる, but is common only as ふる.
func (s *jmSense) givesWayTo(spelling string, common map[string][]*termRow) []*termRow {
	commonHere := slices.ContainsFunc(s.rows, func(row *termRow) bool { return row.has(spelling) && row.isCommon() })
	if spelling == s.Lemma || spelling == s.Reading || commonHere {
		return nil
	}
	return common[spelling]
}

// isRare reports whether every row with the spelling marks it as not in common use.
func (s *jmSense) isRare(spelling string) bool {
	return !slices.ContainsFunc(s.rows, func(row *termRow) bool {
		return row.entry > 0 && row.has(spelling) && !slices.ContainsFunc(row.marks, func(mark string) bool {
			switch jmRareMarks()[mark] {
			case "term":
				return spelling == row.term
			case "reading":
				return spelling == row.reading
			case "either": // but not the only way to say the word
				return spelling == row.term || spelling != s.Reading
			}
			return false
		})
	})
}

// allows reports whether the sense can be written or read in that way.
func (s *jmSense) allows(spelling string) bool {
	return slices.ContainsFunc(s.rows, func(row *termRow) bool { return row.has(spelling) })
}

func commonSpellings(rows []termRow) map[string][]*termRow {
	common := map[string][]*termRow{}
	for i := range rows {
		if rows[i].isCommon() {
			common[rows[i].term] = append(common[rows[i].term], &rows[i])
		}
	}
	return common
}

func (row *termRow) has(spelling string) bool { return row.term == spelling || row.reading == spelling }

func (row *termRow) isCommon() bool { return slices.Contains(row.marks, "⭐") }

// priority turns the row's priority marks into a count. A mark such as news3k
// gives a band of ranks, and by Zipf's law a word's count is inverse to its rank:
// the last band counts as one use.
func (row *termRow) priority() (count float64) {
	for _, mark := range row.marks {
		count += jmPriorities()[mark]
		if band, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(mark, "news"), "k")); err == nil && band > 0 {
			count += float64(newsBands / band)
		}
	}
	return count
}
