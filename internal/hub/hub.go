// Package hub finds the files of a pretrained encoder, in a folder or on the
// Hugging Face hub.
package hub

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/imichi-dev/imichi/internal/packs/fetch"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// The files of a model, as indexes of its lists.
const (
	Config = iota
	Tokenizer
	Tensors
	files
)

var (
	fileNames = [files]string{"config.json", "tokenizer.json", "model.safetensors"}
	maxBytes  = [files]int64{1 << 20, 64 << 20, 3 << 30} // the last admits XLM-R large
)

// A Model is an encoder whose files are on this machine.
type Model struct {
	Credit   lexicon.Credit // its SHA256 is that of the tensors
	Revision string         // the hub's commit; empty for a folder
	Paths    [files]string
}

// A Client gets models. Its zero value uses huggingface.co and the user's cache.
type Client struct {
	Endpoint string // the address of a mirror, or empty
	Cache    fetch.Cache
	// Notice, if set, is told the licence of a model before it is downloaded.
	Notice func(lexicon.Credit)
}

// A release is one revision of a model on the hub.
type release struct {
	name, revision, licence string
	hashes                  [files]string // SHA-256; empty where the hub gives none
}

var (
	english = release{"sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "apache-2.0", [files]string{
		"953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
		"be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
		"53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
	}}
	multilingual = release{"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", "apache-2.0", [files]string{
		"6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
		"2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
		"eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
	}}
)

// Default names the model that suits a language.
func Default(lang text.Lang) string {
	if lang == "en" {
		return english.name
	}
	return multilingual.name
}

// hubName matches OWNER/NAME, and @REVISION after it.
var hubName = regexp.MustCompile(`^(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.-]*))?$`)

// Get gives the model in a folder, or else the one with that name on the hub. With no
// revision, a default model is taken at its pinned one, and any other at its latest.
func (c Client) Get(ctx context.Context, model string) (Model, error) {
	if info, err := os.Stat(model); err == nil && info.IsDir() {
		return inFolder(model)
	}
	parts := hubName.FindStringSubmatch(model)
	if parts == nil {
		return Model{}, fmt.Errorf("%q is neither a folder nor a name like %s", model, english.name)
	}
	for _, pinned := range []release{english, multilingual} {
		if parts[1] == pinned.name && cmp.Or(parts[2], pinned.revision) == pinned.revision {
			return c.download(ctx, pinned)
		}
	}
	r, err := c.lookUp(ctx, parts[1], cmp.Or(parts[2], "main"))
	if err != nil {
		return Model{}, fmt.Errorf("there is no folder %s, and looking it up on the hub: %w", model, err)
	}
	return c.download(ctx, r)
}

func inFolder(dir string) (m Model, err error) {
	for i, name := range fileNames {
		m.Paths[i] = filepath.Join(dir, name)
		if _, err := os.Stat(m.Paths[i]); err != nil {
			return m, fmt.Errorf("a model's folder must have %s: %w", strings.Join(fileNames[:], ", "), err)
		}
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return m, err
	}
	m.Credit.Source = filepath.Base(dir)
	m.Credit.SHA256, err = fetch.Digest(m.Paths[Tensors])
	return m, err
}

const home = "https://huggingface.co"

func (c Client) address(path ...string) string {
	return strings.TrimRight(cmp.Or(c.Endpoint, home), "/") + "/" + strings.Join(path, "/")
}

func (c Client) download(ctx context.Context, r release) (m Model, err error) {
	owner, _, _ := strings.Cut(r.name, "/")
	m = Model{Revision: r.revision, Credit: lexicon.Credit{Source: r.name, Holder: owner, Licence: r.licence, URL: home + "/" + r.name}}
	notice := c.Notice
	for i, name := range fileNames {
		file := fetch.File{URL: c.address(r.name, "resolve", r.revision, name), MaxBytes: maxBytes[i], SHA256: r.hashes[i]}
		if notice != nil && !c.Cache.Has(file) {
			notice(m.Credit)
			notice = nil
		}
		if m.Paths[i], err = c.Cache.Get(ctx, file); err != nil {
			return m, err
		}
	}
	if m.Credit.SHA256 = r.hashes[Tensors]; m.Credit.SHA256 == "" {
		m.Credit.SHA256, err = fetch.Digest(m.Paths[Tensors])
	}
	return m, err
}
