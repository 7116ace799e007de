package wsd

import "strings"

// isBrief reports whether the request wants the smallest answer.
func (r *Request) isBrief() bool {
	return r.MaxCandidates != nil && *r.MaxCandidates == 0 && !r.Explain
}

// shorten takes from a word what its request or its other fields already say.
func (w *Word) shorten(asked Method) {
	w.Evidence = nil
	if w.Method == asked {
		w.Method = ""
	}
	if w.Sense != nil && w.Sense.Gloss == strings.Join(w.Sense.Translations, "; ") {
		w.Sense.Translations = nil
	}
	if w.Sense != nil && w.Sense.Reading == w.Reading {
		w.Sense.Reading = ""
	}
	if w.Reading == w.Surface {
		w.Reading = ""
	}
}
