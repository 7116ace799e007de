package equivalents

import (
	"encoding/binary"
	"slices"
	"sort"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/imichi-dev/imichi/internal/derived"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd"
)

// An Index finds a trained model's senses by their keys. Edits leave it as it is, so all
// the versions with that model may share one. It is safe for concurrent use.
type Index struct {
	Digest string // the model's

	once     sync.Once
	postings postings
}

// worthKeeping is the number of senses from which an index takes longer to make than a command takes to start.
const worthKeeping = 20_000

// of gives the postings. The first call makes them, or finds them in the user's cache folder.
func (x *Index) of(trained *wsd.Model) postings {
	x.once.Do(func() {
		var cache derived.Folder
		if trained.Summaries() >= worthKeeping && x.Digest != "" {
			cache = derived.InUserCache("equivalents")
		}
		x.postings, _ = cache.GetFor(string(trained.Lang), x.Digest, func() ([]byte, error) { // which cannot fail
			return (&Lexicon{model: trained}).post(0), nil
		})
	})
	return x.postings
}

// postings are sorted numbers of 8 bytes. Each says that a sense has a key: it is the key's hash, and
// below that the sense's number. Two keys with one hash only add a candidate, which scoring then drops.
type postings []byte

const postingSize, senseBits = 8, 32

func postingOf(key string, sense int) uint64 {
	return xxhash.Sum64String(key)<<senseBits | uint64(sense)
}

// post gives the postings of the senses from a number on.
func (l *Lexicon) post(first int) postings {
	const batch = 4096 // senses
	end := l.model.Summaries()
	all := slices.Concat(parallel.Map((end-first)/batch+1, func(i int) (some []uint64) {
		for n := first + i*batch; n < min(first+(i+1)*batch, end); n++ {
			for _, key := range l.outline(n).keys() {
				some = append(some, postingOf(key, n))
			}
		}
		return some
	})...)
	slices.Sort(all)
	p := make(postings, 0, len(all)*postingSize)
	for _, posting := range all {
		p = binary.LittleEndian.AppendUint64(p, posting)
	}
	return p
}

// appendSenses appends those that have a key.
func (p postings) appendSenses(senses []int, key string) []int {
	at := func(i int) uint64 { return binary.LittleEndian.Uint64(p[i*postingSize:]) }
	n, least := len(p)/postingSize, postingOf(key, 0)
	for i := sort.Search(n, func(i int) bool { return at(i) >= least }); i < n && at(i)>>senseBits == least>>senseBits; i++ {
		senses = append(senses, int(at(i)-least))
	}
	return senses
}
