package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Evidence lists the pairs of words that a relation was learned from, in the
// notation of a relations table:
//
//	ja:ご飯を食べる=12|ko:밥을 먹다=30
//
// A pair's language and count may be left out, so any text is valid. It stays
// text until it is shown, which keeps an ontology quick to load.
type Evidence string

// A WordPair is a governor and a dependent, as a phrase.
type WordPair struct {
	Lang  string `json:"lang,omitempty"`
	Words string `json:"words"`
	Count int    `json:"count" doc:"How often the pair was seen."`
}

// MaxPairs is the most pairs that [EvidenceOf] keeps.
const MaxPairs = 100

const pairSeparator = "|"

// Items returns each pair as it is written.
func (e Evidence) Items() []string {
	if e == "" {
		return nil
	}
	return strings.Split(string(e), pairSeparator)
}

// JoinItems is the inverse of [Evidence.Items].
func JoinItems(items []string) Evidence { return Evidence(strings.Join(items, pairSeparator)) }

// Pairs returns the pairs in the order in which they are written.
func (e Evidence) Pairs() (pairs []WordPair) {
	for _, item := range e.Items() {
		p := WordPair{Words: strings.TrimSpace(item), Count: 1}
		if lang, rest, ok := strings.Cut(p.Words, ":"); ok && isLanguage(lang) {
			p.Lang, p.Words = lang, rest
		}
		if i := strings.LastIndexByte(p.Words, '='); i >= 0 {
			if n, err := strconv.ParseUint(strings.TrimSpace(p.Words[i+1:]), 10, countBits); err == nil {
				p.Words, p.Count = p.Words[:i], int(n)
			}
		}
		if p.Words = strings.TrimSpace(p.Words); p.Words != "" {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// countBits bounds a pair's count, so that the sum of two fits any int.
const countBits = 30

// isLanguage reports whether s looks like a code of ISO 639.
func isLanguage(s string) bool {
	return (len(s) == 2 || len(s) == 3) && !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
}

// EvidenceOf writes the commonest [MaxPairs] of some pairs, whatever their order: by
// language, then the commonest first. The counts of a repeated pair add up.
func EvidenceOf(pairs []WordPair) Evidence {
	counts := map[WordPair]int{}
	for _, p := range pairs {
		key := WordPair{Lang: p.Lang, Words: strings.ReplaceAll(p.Words, pairSeparator, "¦")}
		counts[key] = min(counts[key]+p.Count, 1<<countBits-1)
	}
	pairs = make([]WordPair, 0, len(counts))
	for p, n := range counts {
		pairs = append(pairs, WordPair{p.Lang, p.Words, n})
	}
	slices.SortFunc(pairs, func(a, b WordPair) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Words, b.Words), cmp.Compare(a.Lang, b.Lang))
	})
	pairs = pairs[:min(len(pairs), MaxPairs)]
	slices.SortStableFunc(pairs, func(a, b WordPair) int { return cmp.Compare(a.Lang, b.Lang) })
	items := make([]string, len(pairs))
	for i, p := range pairs {
		if items[i] = p.Words + "=" + strconv.Itoa(p.Count); p.Lang != "" {
			items[i] = p.Lang + ":" + items[i]
		}
	}
	return JoinItems(items)
}

// JoinEvidence gives the evidence of a relation that stands in several rows. That
// of a single row stays as it is written.
func JoinEvidence(rows []Evidence) Evidence {
	if len(rows) == 1 {
		return rows[0]
	}
	var pairs []WordPair
	for _, e := range rows {
		pairs = append(pairs, e.Pairs()...)
	}
	return EvidenceOf(pairs)
}

// Evidence returns the word pairs behind an edge of this ontology.
func (o *Ontology) Evidence(e Edge) Evidence {
	k, _ := o.kindOf(e.Type)
	if i, ok := o.findLink(e.From, link{to: e.To, kind: k}); ok && o.evidence != nil {
		return o.evidence[i]
	}
	return ""
}

// setEvidence gives each link the evidence of its rows.
func (c *content) setEvidence(rows []givenLink, relations []Relation) {
	evidence, repeated := make([]Evidence, len(c.links.items)), map[int32][]Evidence{}
	for _, r := range rows {
		given := relations[r.row].Evidence
		if given == "" {
			continue
		}
		i, _ := c.findLink(r.from, link{to: r.to, kind: r.kind})
		if evidence[i] == "" {
			evidence[i] = given
		} else {
			repeated[i] = append(repeated[i], given)
		}
	}
	for i, more := range repeated {
		evidence[i] = JoinEvidence(append(more, evidence[i]))
	}
	if slices.ContainsFunc(evidence, func(e Evidence) bool { return e != "" }) {
		c.evidence = evidence
	}
}

// appendEvidence writes the length of each link's evidence, and then all of it.
func (c *content) appendEvidence(b []byte) []byte {
	size := 0
	for _, e := range c.evidence {
		b, size = appendInt(b, len(e)), size+len(e)
	}
	b = slices.Grow(b, size+len(c.links.items)) // the rest of the encoding is shorter than a byte a link
	for _, e := range c.evidence {
		b = append(b, e...)
	}
	return b
}

// evidence copies the text once, and cuts each link's part from that.
func (d *decoder) evidence(c *content) {
	lengths, size := make([]int32, len(c.links.items)), 0
	for i := range lengths {
		n := d.length()
		lengths[i], size = int32(n), size+n
	}
	if d.require(size > 0 && size <= len(d.rest)); d.failed {
		return
	}
	all := Evidence(d.rest[:size])
	c.evidence, d.rest = make([]Evidence, len(lengths)), d.rest[size:]
	for i, n := range lengths {
		c.evidence[i], all = all[:n], all[n:]
	}
}

// appendPooled writes a bit for each link.
func (c *content) appendPooled(b []byte) []byte {
	bits := make([]byte, (len(c.links.items)+7)/8)
	for i, l := range c.links.items {
		if l.pooled {
			bits[i/8] |= 1 << (i % 8)
		}
	}
	return appendString(b, string(bits))
}

func (d *decoder) pooled(c *content) {
	bits := d.bytes()
	if d.require(len(bits) == (len(c.links.items)+7)/8); d.failed {
		return
	}
	for i := range c.links.items {
		c.links.items[i].pooled = bits[i/8]&(1<<(i%8)) != 0
	}
}
