package eval

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// An xmlSentence is a row of wf and instance elements, of which the latter are targets.
type xmlSentence struct {
	ID     string `xml:"id,attr"`
	Tokens []struct {
		XMLName xml.Name
		ID      string `xml:"id,attr"`
		Lemma   string `xml:"lemma,attr"`
		POS     string `xml:"pos,attr"`
		Surface string `xml:",chardata"`
	} `xml:",any"`
}

func keyBeside(path string) string {
	path, _ = textfile.CutCompression(path)
	for _, suffix := range []string{".xml", ".data"} {
		path = strings.TrimSuffix(path, suffix)
	}
	return path + ".gold.key.txt"
}

func (s *Set) readXML(r io.Reader, keyPath string) error {
	gold, err := readKey(keyPath)
	if err != nil {
		return fmt.Errorf("the key of %s: %w", s.Path, err)
	}
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = charset.NewReaderLabel
	var lang text.Lang
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		line, _ := decoder.InputPos()
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "corpus":
			for _, a := range element.Attr {
				if a.Name.Local == "lang" {
					lang = text.Lang(strings.ToLower(a.Value))
				}
			}
		case "sentence":
			var sentence xmlSentence
			if err = decoder.DecodeElement(&sentence, &element); err == nil {
				err = s.addSentence(Record{ID: sentence.ID, Lang: lang, Line: line}, sentence, gold)
			}
		}
		if err != nil {
			return s.locate(line, err)
		}
	}
}

// addSentence joins the tokens with spaces. The format writes a space within a
// lemma as an underscore.
func (s *Set) addSentence(r Record, sentence xmlSentence, gold map[string][]lexicon.SenseID) error {
	var surfaces []string
	start := 0
	for _, token := range sentence.Tokens {
		end := start + utf8.RuneCountInString(token.Surface)
		if token.XMLName.Local == "instance" {
			if gold[token.ID] == nil {
				return fmt.Errorf("the key file lacks instance %q", token.ID)
			}
			reading := wsd.Reading{Lemma: strings.ReplaceAll(token.Lemma, "_", " "), POS: strings.ToLower(token.POS)}
			r.Targets = append(r.Targets, Target{Target: wsd.Target{Start: start, End: end, Reading: reading}, ID: token.ID, Gold: gold[token.ID]})
		}
		surfaces, start = append(surfaces, token.Surface), end+1
	}
	if r.Text = strings.Join(surfaces, " "); len(r.Targets) == 0 {
		return nil
	}
	return s.add(r)
}

// readKey reads lines of an instance's id and its senses.
func readKey(path string) (map[string][]lexicon.SenseID, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	gold := map[string][]lexicon.SenseID{}
	for line := range textfile.Lines(file, nil) {
		fields := strings.Fields(line.Text)
		if line.Err == nil && len(fields) < 2 {
			line.Err = errors.New("a line must have an instance's id and then its senses")
		}
		if line.Err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line.Number, line.Err)
		}
		for _, sense := range fields[1:] {
			gold[fields[0]] = append(gold[fields[0]], lexicon.SenseID(sense))
		}
	}
	return gold, nil
}
