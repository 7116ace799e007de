// Package eval measures the methods against tagged text.
//
// [Read] reads a test set, and [Run] answers it with each method. The [Results]
// give the papers' tables, the errors and a Senseval key file.
package eval

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A Set is the records of one file that have targets.
type Set struct {
	Path    string
	Records []Record
}

// Name gives the file's name up to its first dot.
func (s *Set) Name() string {
	name, _, _ := strings.Cut(filepath.Base(s.Path), ".")
	return name
}

// A Record is a text, with the right senses of some of its words.
type Record struct {
	ID, Text string
	Lang     text.Lang // may be empty
	Targets  []Target
	Line     int
}

// A Target is a word to answer. Its offsets count code points.
type Target struct {
	wsd.Target
	ID string // by default the record's, and ".t000" for its first target
	// Gold has the senses of which any one is right. In running text it is empty
	// for a name, a number or whatever else should be given no sense.
	Gold  []lexicon.SenseID
	Entry []lexicon.SenseID // the other senses of its dictionary entry, which are wrong but no blunder
	Kind  string            // what it is, such as "word" or "name"

	surface string
}

// Read reads a test set, compressed or not: Raganato et al.'s format if the file is
// named *.xml, and otherwise a record in JSON a line. Key is the path of the XML's
// gold senses; by default, X.gold.key.txt goes with X.data.xml.
func Read(path, key string) (*Set, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	set := &Set{Path: path}
	switch {
	case textfile.Extension(path) == ".xml":
		err = set.readXML(file, cmp.Or(key, keyBeside(path)))
	case key != "":
		err = fmt.Errorf("%s: only an XML file takes a key file", path)
	default:
		err = set.readLines(file)
	}
	if err != nil {
		return nil, err
	}
	if len(set.Records) == 0 {
		return nil, fmt.Errorf("%s has no targets", path)
	}
	return set, nil
}

// add checks a record and completes it.
func (s *Set) add(r Record) error {
	if r.Text == "" {
		return errors.New(`the record has no "text"`)
	}
	r.ID = cmp.Or(r.ID, strconv.Itoa(r.Line))
	runes := []rune(r.Text)
	for i := range r.Targets {
		t := &r.Targets[i]
		if t.Start < 0 || t.End <= t.Start || t.End > len(runes) {
			return fmt.Errorf("targets[%d]: [%d, %d) is no span of a text of %d code points", i, t.Start, t.End, len(runes))
		}
		if t.Gold == nil {
			return fmt.Errorf(`targets[%d] has no "gold": list its senses, or give [] if it should have none`, i)
		}
		t.ID, t.surface = cmp.Or(t.ID, fmt.Sprintf("%s.t%03d", r.ID, i)), string(runes[t.Start:t.End])
	}
	if len(r.Targets) > 0 {
		s.Records = append(s.Records, r)
	}
	return nil
}

func (s *Set) locate(line int, err error) error { return fmt.Errorf("%s:%d: %w", s.Path, line, err) }
