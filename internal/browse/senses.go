package browse

import (
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A SenseList is the senses that have one id.
type SenseList struct {
	Version wsd.Version     `json:"version"`
	ID      lexicon.SenseID `json:"id"`
	Senses  []LexiconSense  `json:"senses" nullable:"false" doc:"Several if the id names a synset, or if several lexicons use it."`
}

// A LexiconSense is a sense with its links, and the lexicon that has it.
type LexiconSense struct {
	Lexicon string    `json:"lexicon"`
	Lang    text.Lang `json:"lang"`
	wsd.LinkedSense
}

// Senses looks a sense's id up in the lexicons of a scope.
func Senses(knowledge *kb.KnowledgeBase, id lexicon.SenseID, in Scope) (*SenseList, error) {
	lexicons, err := models(knowledge, in)
	if err != nil {
		return nil, err
	}
	list := &SenseList{Version: knowledge.Version, ID: id}
	for _, m := range lexicons {
		for _, s := range m.Senses(id) {
			list.Senses = append(list.Senses, LexiconSense{m.Name, m.Lang, s})
		}
	}
	if len(list.Senses) == 0 {
		return nil, notFound("id", "no sense has this id")
	}
	return list, nil
}
