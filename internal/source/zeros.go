package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
)

const restoreZeros = "format the column as text and restore them"

func isNumber(code graph.Code) bool {
	return code != "" && strings.Trim(string(code), "0123456789") == ""
}

// mayLackZeros reports whether the code is written as a spreadsheet writes a number.
func mayLackZeros(code graph.Code) bool { return isNumber(code) && (code == "0" || code[0] != '0') }

// showsZeros reports whether the code has a zero that a spreadsheet would have dropped.
func showsZeros(code graph.Code) bool {
	whole, fraction, _ := strings.Cut(string(code), ".")
	return len(whole) > 1 && whole[0] == '0' || strings.HasSuffix(fraction, "0")
}

// withZeros gives the codes that a spreadsheet would have turned into this one.
func withZeros(code graph.Code, exists func(graph.Code) bool) []graph.Code {
	const most = 8
	var found []graph.Code
	for n := 1; n <= most && code != "" && isNumber(code[:1]); n++ {
		zeros := graph.Code(strings.Repeat("0", n))
		if exists(zeros + code) {
			found = append(found, zeros+code)
		}
		if strings.Contains(string(code), ".") && exists(code+zeros) {
			found = append(found, code+zeros)
		}
	}
	return found
}

func reportUnknown(findings *Findings, at Place, role string, code graph.Code, exists func(graph.Code) bool) {
	if padded := withZeros(code, exists); len(padded) > 0 {
		findings.Add(LostZeros, at, "the %s %s is no concept, but %s is: a spreadsheet seems to have dropped its zeros; %s", role, code, padded[len(padded)-1], restoreZeros)
		return
	}
	if whole, fraction, ok := strings.Cut(string(code), "."); ok && fraction != "" && strings.Trim(fraction, "0") == "" && isNumber(graph.Code(whole)) {
		if meant := append(withZeros(graph.Code(whole), exists), graph.Code(whole)); slices.ContainsFunc(meant, exists) {
			findings.Add(LostZeros, at, "the %s %s is no concept: a spreadsheet or a data frame seems to have read the codes as numbers, which adds .0 and drops leading zeros; read and format the column as text, and restore them", role, code)
			return
		}
	}
	findings.Add(UnknownConcept, at, "the %s %q is no concept; correct it, or add it to the concepts", role, code)
}

// A codeCheck checks the codes that files use against a set of concepts.
//
// Where 7, 07 and 007 all exist, a file that has lost its zeros still names
// concepts. It is suspected when none of its codes has such a zero, and it
// names an inner concept that a leaf would have been turned into.
type codeCheck struct {
	findings *Findings
	isLeaf   map[graph.Code]bool
	zeroed   map[string]bool // files that have kept their zeros
	suspects map[string]suspect
	lenient  bool // what is doubtful is only a warning
}

type suspect struct {
	at         Place
	code, leaf graph.Code
}

func newCodeCheck(concepts []graph.Concept, findings *Findings) *codeCheck {
	c := &codeCheck{findings: findings, isLeaf: make(map[graph.Code]bool, len(concepts)), zeroed: map[string]bool{}, suspects: map[string]suspect{}}
	for _, concept := range concepts {
		c.isLeaf[concept.Code] = true
	}
	for _, concept := range concepts {
		for _, parent := range concept.Parents {
			if c.has(parent) {
				c.isLeaf[parent] = false
			}
		}
	}
	return c
}

func (c *codeCheck) has(code graph.Code) bool {
	_, ok := c.isLeaf[code]
	return ok
}

// known reports whether the code names a concept, and adds a finding if not.
func (c *codeCheck) known(at Place, role string, code graph.Code) bool {
	switch {
	case c.has(code):
		return true
	case c.lenient:
		c.findings.Add(ConceptsGone, at, "the %s %q is no concept; it is kept, but plays no part in answers", role, code)
	default:
		reportUnknown(c.findings, at, role, code, c.has)
	}
	return false
}

// leaf is known, for a column whose codes are usually those of leaves.
func (c *codeCheck) leaf(at Place, role string, code graph.Code) bool {
	if !c.known(at, role, code) {
		return false
	}
	if showsZeros(code) {
		c.zeroed[at.File] = true
	} else if _, found := c.suspects[at.File]; !found && !c.isLeaf[code] {
		if leaves := withZeros(code, func(code graph.Code) bool { return c.isLeaf[code] }); len(leaves) > 0 {
			c.suspects[at.File] = suspect{at, code, leaves[0]}
		}
	}
	return true
}

// finish reports the files that may have lost their zeros.
func (c *codeCheck) finish() {
	for _, file := range slices.Sorted(maps.Keys(c.suspects)) {
		s := c.suspects[file]
		if c.zeroed[file] {
			continue
		}
		doubt := fmt.Sprintf("%s is a whole branch, %s is a leaf, and no code in this file has a zero that a spreadsheet would drop", s.code, s.leaf)
		if c.lenient {
			c.findings.Add(Assumed, s.at, "%s; the branch is taken to be meant", doubt)
		} else {
			c.findings.Add(MaybeLostZeros, s.at, "%s; if one has dropped them, %s; if the branch is meant, say --zeros-intact", doubt, restoreZeros)
		}
	}
}

// seemToLackZeros reports whether a file with these codes of o would be refused
// as one that may have lost its zeros.
func seemToLackZeros(codes []graph.Code, o *graph.Ontology) bool {
	c := newCodeCheck(o.Concepts(), new(Findings))
	for _, code := range codes {
		c.leaf(Place{}, "concept", code)
	}
	return len(c.suspects) > 0 && len(c.zeroed) == 0
}

// ProofOfZeros gives an is-a link of o that a table of its relations must
// repeat, to show that it has its zeros. Few tables need one.
func ProofOfZeros(o *graph.Ontology) (_ graph.Relation, needed bool) {
	var related []graph.Code
	for id := range graph.ID(o.Len()) {
		if out, in := o.Degree(id); out+in > 0 {
			related = append(related, o.Code(id))
		}
	}
	if seemToLackZeros(related, o) {
		for _, c := range o.Concepts() {
			if showsZeros(c.Code) && len(c.Parents) > 0 {
				return graph.Relation{Source: c.Code, Type: graph.IsA, Target: c.Parents[0]}, true
			}
		}
	}
	return graph.Relation{}, false
}
