package holdout

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/imichi-dev/imichi/internal/textfile"
)

// Read reads holdout files. A file named *.jsonl, *.ndjson or *.json, or whose
// first line opens a JSON object, has one object a line, with "text" and
// perhaps "doc"; any other has one sentence a line. A further ".gz" or ".xz" means that it is compressed.
// A folder stands for its *.jsonl files, compressed or not. A path that holds
// nothing out is an error. With no paths, the Set is nil.
func Read(paths ...string) (*Set, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	var r reader
	for _, path := range paths {
		before := len(r.texts)
		if err := r.readPath(path); err != nil {
			return nil, fmt.Errorf("holdout: %w", err)
		}
		if len(r.texts) == before {
			return nil, fmt.Errorf("holdout: %s has no texts", path)
		}
	}
	return New(r.texts, r.docs), nil
}

type reader struct{ texts, docs []string }

func (r *reader) readPath(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return r.readFile(path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if textfile.Extension(e.Name()) == ".jsonl" {
			if err := r.readFile(filepath.Join(path, e.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) readFile(path string) error {
	f, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	ext := textfile.Extension(path)
	isJSON, first := ext == ".jsonl" || ext == ".ndjson" || ext == ".json", true
	for line := range textfile.Lines(f, nil) {
		s, err := strings.TrimSpace(line.Text), line.Err
		isJSON, first = isJSON || first && strings.HasPrefix(s, `{"`), false
		if err == nil {
			err = r.add(s, isJSON)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, line.Number, err)
		}
	}
	return nil
}

func (r *reader) add(line string, isJSON bool) error {
	record := struct{ Text, Doc string }{}
	if !isJSON {
		record.Text = line
	} else if err := json.Unmarshal([]byte(line), &record); err != nil {
		return err
	}
	if record.Text == "" {
		return errors.New(`the record has no "text"`)
	}
	r.texts = append(r.texts, record.Text)
	r.docs = append(r.docs, record.Doc)
	return nil
}
