package subjects

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// partBytes bounds the text that is analysed at once, which takes memory and cannot be interrupted.
const partBytes = 24 << 10

// breaks are where a long text is cut, the best first.
var breaks = []string{"\n\n", "\r\n\r\n", "\u2029", "。", ". ", "\n", " "}

// firstPart gives as much of a text as is analysed at once.
func firstPart(s string) string {
	if len(s) <= partBytes {
		return s
	}
	for _, mark := range breaks {
		if at := strings.LastIndex(s[:partBytes], mark); at > partBytes/2 {
			return s[:at+len(mark)]
		}
	}
	end := partBytes
	for !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end]
}

// mentionsIn finds the concepts of a lexicon's senses, and those whose labels the text has.
func mentionsIn(ctx context.Context, knowledge *kb.KnowledgeBase, m *wsd.Model, s string) (all []wsd.Mention, err error) {
	labels, err := knowledge.Labels(m.Lang)
	if err != nil {
		return nil, err
	}
	for at := 0; at < len(s); {
		part := firstPart(s[at:])
		found, err := labels.Mentions(ctx, part)
		if err != nil {
			return nil, err
		}
		if m != labels {
			senses, err := m.Mentions(ctx, part)
			if err != nil {
				return nil, err
			}
			found = merge(senses, found, len(part), func(id graph.ID) coverage { return coverageOf(m, knowledge.Ontology, id) })
		}
		for _, mention := range found {
			mention.Start, mention.End = at+mention.Start, at+mention.End
			all = append(all, mention)
		}
		at += len(part)
	}
	return all, nil
}

// A coverage is how well a lexicon knows a concept.
type coverage int

const (
	unfiled coverage = iota // a leaf with no sense, as one that a user has added is
	filed                   // it has senses, or children that the lexicon does not all know
	class                   // it has no senses itself, but all its children are covered
)

func coverageOf(m *wsd.Model, o *graph.Ontology, id graph.ID) coverage {
	const deepest = 3 // levels of classes
	var covered func(id graph.ID, depth int) bool
	covered = func(id graph.ID, depth int) bool {
		_, senses := m.Members(o.Code(id), 0, 0)
		return senses > 0 || depth > 0 && len(o.Children(id)) > 0 && !slices.ContainsFunc(o.Children(id), func(child graph.ID) bool { return !covered(child, depth-1) })
	}
	switch {
	case covered(id, 0):
		return filed
	case len(o.Children(id)) == 0:
		return unfiled
	case covered(id, deepest):
		return class
	}
	return filed
}

// merge joins the mentions that a lexicon and the labels find in a text of some length. The
// lexicon knows its own concepts best, so a label counts only where the lexicon has
// no sense, or shorter ones, or one as long while it has no word for the label's concept.
// The name of a class is left to the lexicon, which has a narrower concept for it.
func merge(senses, labels []wsd.Mention, length int, coverageOf func(graph.ID) coverage) []wsd.Mention {
	longest := make([]int, length) // by byte: the length of the sense there
	for _, s := range senses {
		for i := s.Start; i < s.End; i++ {
			longest[i] = s.End - s.Start
		}
	}
	taken := make([]bool, length)
	labels = slices.DeleteFunc(labels, func(l wsd.Mention) bool {
		known := coverageOf(l.Concept)
		if l.Scattered || known == class {
			return known != unfiled
		}
		if own, other := l.End-l.Start, slices.Max(longest[l.Start:l.End]); own < other || own == other && known != unfiled {
			return true
		}
		for i := l.Start; i < l.End; i++ {
			taken[i] = true
		}
		return false
	})
	all := append(slices.DeleteFunc(senses, func(s wsd.Mention) bool { return slices.Contains(taken[s.Start:s.End], true) }), labels...)
	slices.SortStableFunc(all, func(a, b wsd.Mention) int { return a.Start - b.Start })
	return all
}
