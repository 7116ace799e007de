package text

// A NounInflector is an [Analyser] of a language whose nouns have plural forms.
// Its methods take one word in lower case, and need no context.
type NounInflector interface {
	// Singular gives the form that a noun's singular and plural share, without
	// accents. For any other word it gives some form that depends on the word alone.
	Singular(word string) string
	// IsNoun reports whether the word may be a noun, as one that is unknown may.
	IsNoun(word string) bool
}
