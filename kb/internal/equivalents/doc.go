// Package equivalents finds the senses of one lexicon that translate a sense of
// another. Two senses are candidates if they share a key: a word that either is
// or translates them, their Chinese characters, or a synset. Candidates are
// ranked by how much they share, and by how usual the word is. A multilingual
// encoder, if either lexicon has one, then weighs the best few again.
//
// No link is stored. A lexicon is indexed from its model when it is first the
// target, so links follow whichever lexicons a version has.
package equivalents
