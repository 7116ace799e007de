package wsd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// found lists each word of a text with its sense, or else its status.
func found(t *testing.T, knowledge *kb.KnowledgeBase, r wsd.Request) string {
	var words []string
	for _, w := range must.Get(knowledge.Disambiguate(t.Context(), r)).Words {
		what := string(w.Status)
		if w.Sense != nil {
			what = string(w.Sense.ID)
		}
		words = append(words, w.Surface+"="+what)
	}
	return strings.Join(words, ", ")
}

// tagged makes a passage of a sentence in which a word is followed by its tag:
// "the bank/bank.shore", or "Ann/@name".
func tagged(marked string, coverage lexicon.Coverage) lexicon.Passage {
	p := lexicon.Passage{Coverage: coverage}
	for field := range strings.FieldsSeq(marked) {
		surface, label, ok := strings.Cut(field, "/")
		tag := lexicon.Tag{Span: text.Span{Start: len(p.Text), End: len(p.Text) + len(surface)}}
		if kind, senseless := strings.CutPrefix(label, "@"); senseless {
			tag.Kind = lexicon.TagKind(kind)
		} else {
			tag.Senses = []lexicon.SenseID{lexicon.SenseID(label)}
		}
		if p.Text += surface + " "; ok {
			p.Tags = append(p.Tags, tag)
		}
	}
	return p
}

func TestNamesNumbersAndAddressesGetNoSense(t *testing.T) {
	got := found(t, toy(), wsd.Request{Text: "We sat with Anna Rivers by the river, and saw 12 moths at http://bank.example/ball"})
	assert.Equal(t, "sat=sit.1, Anna Rivers=name, river=river.1, saw=unknown, 12=number, moths=moth.1", got)
}

func TestATargetIsANameUnlessTheCallerSaysOtherwise(t *testing.T) {
	r := wsd.Request{Text: "We sat with Anna Rivers.", Targets: target(17, 23, wsd.Reading{})}
	assert.Equal(t, "Rivers=name", found(t, toy(), r))
	r.Targets[0].Lemma = "river"
	assert.Equal(t, "Rivers=river.1", found(t, toy(), r))
}

func TestAnOnlySenseIsNotCertain(t *testing.T) {
	w := ask(t, toy(), wsd.Request{Text: "We sat by the river."}, "river")
	assert.Equal(t, wsd.Single, w.Status)
	assert.InDelta(t, 0.95, w.Confidence, 0.0499)
}

func TestTaggedTextTeachesWhatIsAName(t *testing.T) {
	r := wsd.Request{Text: "They sell moth tickets."}
	assert.Contains(t, found(t, toy(), r), "moth=moth.1")
	lex := toyLexicon()
	for i := range 20 {
		lex.Tagged = append(lex.Tagged, tagged(fmt.Sprintf("We bought %d moth/@name tickets .", i), lexicon.SomeWords),
			tagged(fmt.Sprintf("%d birds chased a moth/moth.1 .", i), lexicon.SomeWords))
	}
	taught := train(lex, toyOntology())
	assert.Contains(t, found(t, taught, r), "moth=name")
	assert.Contains(t, found(t, taught, wsd.Request{Text: "The bat eats a moth."}), "moth=moth.1")
}

// runningLexicon has enough fully tagged text to do without the built-in weights.
// In it "hot dog" is never the sausage, and a bat is a club though its examples say otherwise.
func runningLexicon() *lexicon.Lexicon {
	lex := toyLexicon()
	lex.Senses = append(lex.Senses, sense("hot.1", text.Adj, "9", "warm"), sense("dog.1", text.Noun, "05", "a pet"))
	for i := range 1100 {
		const sentence = "Ann/@name sat/sit.1 on %d bats/bat.club with a hot/hot.1 dog/dog.1 ."
		lex.Tagged = append(lex.Tagged, tagged(fmt.Sprintf(sentence, i), lexicon.AllWords))
	}
	return lex
}

func TestRunningTextDecidesWordsAndSenses(t *testing.T) {
	r := wsd.Request{Text: "Ann sat on a bat with a hot dog."}
	assert.Contains(t, found(t, toy(), r), "hot dog=hot dog.1")
	assert.Equal(t, "Ann=name, sat=sit.1, bat=bat.club, hot=hot.1, dog=dog.1", found(t, train(runningLexicon(), toyOntology()), r))
}

func TestTextThatTheAnalyserHasSeenTeachesOnlySenses(t *testing.T) {
	lex := runningLexicon()
	for i := range lex.Tagged {
		lex.Tagged[i].Sample = lexicon.Seen
	}
	words := found(t, train(lex, toyOntology()), wsd.Request{Text: "Ann sat on a bat with a hot dog."})
	assert.Contains(t, words, "bat=bat.club")
	assert.Contains(t, words, "hot dog=hot dog.1")
}

func TestAnAddedWordIsFoundWhateverOlderTagsSay(t *testing.T) {
	lex, ann := runningLexicon(), sense("Ann.1", text.Noun, "7", "our founder")
	ann.Marks = []lexicon.Mark{lexicon.MarkAdded}
	lex.Senses = append(lex.Senses, ann)
	assert.Contains(t, found(t, train(lex, toyOntology()), wsd.Request{Text: "Ann sat on a bat."}), "Ann=Ann.1")
}

func TestBracketsAfterAWordChooseItsSense(t *testing.T) {
	bravery, vessel := sense("용기.1", text.Noun, "3", "씩씩한 기운"), sense("용기.2", text.Noun, "9", "그릇")
	bravery.Origin, vessel.Origin = "勇氣", "容器"
	korean := train(&lexicon.Lexicon{Name: "ko", Lang: "ko", Senses: []lexicon.Sense{bravery, vessel}}, toyOntology())
	assert.Contains(t, found(t, korean, wsd.Request{Text: "그 용기(容器)가 필요하다."}), "=용기.2")
	assert.Contains(t, found(t, korean, wsd.Request{Text: "그 용기(勇氣)가 필요하다."}), "=용기.1")

	market, trade := sense("市場.1", text.Noun, "7", "marketplace"), sense("市場.2", text.Noun, "77", "market")
	market.Reading, trade.Reading = "いちば", "しじょう"
	japanese := train(&lexicon.Lexicon{Name: "ja", Lang: "ja", Senses: []lexicon.Sense{market, trade}}, toyOntology())
	assert.Contains(t, found(t, japanese, wsd.Request{Text: "あの市場(いちば)を見た。"}), "=市場.1")
	assert.Contains(t, found(t, japanese, wsd.Request{Text: "あの市場(しじょう)を見た。"}), "=市場.2")
}
