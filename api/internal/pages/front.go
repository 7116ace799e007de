package pages

import (
	"cmp"

	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/text"
)

// An invitation is something to try first, in one language.
type invitation struct {
	Lang     text.Lang
	Text     string
	Word     string // one of the text's, with several senses
	From, To string // two words to find paths between
}

var invitations = []invitation{
	{"ja", "橋を渡ってから、駅で電話をかけた。", "かける", "飲む", "海"},
	{"ko", "배를 타고 섬에 가서 배를 먹었다.", "배", "먹다", "바다"},
	{"en", "A crane stood on the bank of the river.", "bank", "drink", "sea"},
}

// Invitations lists those whose language has a lexicon, less the words that this version lacks.
func (v *visit) Invitations() (open []invitation) {
	for _, i := range invitations {
		lexicon := v.knowledge.Defaults[i.Lang]
		if lexicon == "" || lexicon != v.knowledge.DefaultLexicon(i.Lang) {
			continue
		}
		if _, err := browse.Word(v.knowledge, i.Word, browse.Scope{Lexicon: lexicon}); err != nil {
			i.Word = ""
		}
		if _, err := browse.Similarity(v.knowledge, browse.Name{Text: i.From}, browse.Name{Text: i.To}, v.Lang); err != nil {
			i.From, i.To = "", ""
		}
		open = append(open, i)
	}
	return open
}

const frontRoots = 20

func front(v *visit) (any, error) {
	roots, err := browse.Roots(v.knowledge, v.Lang, browse.Window{Limit: frontRoots})
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	return struct {
		*visit
		Summary *browse.Summary
		Roots   *browse.Page[browse.Node]
	}{v, browse.Ontology(v.knowledge), roots}, nil
}
