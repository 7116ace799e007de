package rdf

import (
	"fmt"
	"strings"
)

// isBarred reports whether no IRI may hold the character.
func isBarred(r rune) bool {
	switch r {
	case '<', '>', '"', '{', '}', '|', '^', '`', '\\':
		return true
	}
	return r <= ' '
}

// Escape percent-encodes the characters that no IRI may hold.
func Escape(iri string) string {
	if !strings.ContainsFunc(iri, isBarred) {
		return iri
	}
	var b strings.Builder
	for _, r := range iri {
		if isBarred(r) {
			fmt.Fprintf(&b, "%%%02X", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// IsAbsolute reports whether s is a whole IRI, with a scheme.
func IsAbsolute(s string) bool { return schemeLength(s) > 0 && !strings.ContainsFunc(s, isBarred) }

// schemeLength gives the length of an IRI's scheme with its colon, or 0 if it is relative.
func schemeLength(iri string) int {
	for i := range len(iri) {
		switch c := iri[i]; {
		case c == ':' && i > 0:
			return i + 1
		case !isLetter(c) && (i == 0 || !isDigit(c) && c != '+' && c != '-' && c != '.'):
			return 0
		}
	}
	return 0
}

// The parts of a reference, each with its delimiter. Package net/url would
// percent-encode the letters that an IRI may hold.
type parts struct{ scheme, authority, path, query, fragment string }

func split(ref string) (p parts) {
	cutFrom := func(delimiter byte) (end string) {
		if i := strings.IndexByte(ref, delimiter); i >= 0 {
			ref, end = ref[:i], ref[i:]
		}
		return end
	}
	p.fragment = cutFrom('#')
	p.query = cutFrom('?')
	n := schemeLength(ref)
	p.scheme, p.path = ref[:n], ref[n:]
	if rest, ok := strings.CutPrefix(p.path, "//"); ok {
		host, _, _ := strings.Cut(rest, "/")
		p.authority, p.path = "//"+host, rest[len(host):]
	}
	return p
}

// resolve makes a reference absolute by RFC 3986, section 5.2, if there is a base to resolve it against.
func resolve(base, ref string) string {
	if base == "" || schemeLength(ref) > 0 {
		return ref
	}
	b, r := split(base), split(ref)
	switch {
	case r.authority != "":
		b.authority, b.path = r.authority, removeDots(r.path)
	case r.path == "":
		if r.query == "" {
			r.query = b.query
		}
	case r.path[0] == '/':
		b.path = removeDots(r.path)
	case b.authority != "" && b.path == "":
		b.path = removeDots("/" + r.path)
	default:
		b.path = removeDots(b.path[:strings.LastIndexByte(b.path, '/')+1] + r.path)
	}
	return b.scheme + b.authority + b.path + r.query + r.fragment
}

// removeDots takes the segments . and .. out of a path. Unlike path.Clean, it keeps empty ones.
func removeDots(path string) string {
	segments := strings.Split(path, "/")
	kept := make([]string, 0, len(segments))
	for i, segment := range segments {
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
			continue
		}
		if atRoot := len(kept) == 0 || len(kept) == 1 && kept[0] == ""; segment == ".." && !atRoot {
			kept = kept[:len(kept)-1]
		}
		if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return strings.Join(kept, "/")
}
