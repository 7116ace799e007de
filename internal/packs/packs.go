// Package packs builds lexicons from open dictionaries and corpora.
//
// A pack is a recipe: it names its resources, and turns them into a
// [lexicon.Lexicon] with everything but concept codes and compiled conditions.
// The same files give the same lexicon.
package packs

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/internal/packs/fetch"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A Result is a pack's lexicon, with what concept coding needs besides.
type Result struct {
	Lexicon *lexicon.Lexicon
	WordNet *wordnet.Database
	// Categories gives a Korean entry's semantic category, such as
	// "인간 > 신체 부위", by [lexicon.Sense.Entry]. It fits one of the entry's senses.
	Categories map[string]string
	// Fields gives a JMdict sense's tags of subject and usage, such as "med".
	Fields map[lexicon.SenseID][]string
	// Explanations gives a Korean sense's definition in English.
	Explanations map[lexicon.SenseID]string
	// Hints gives the synsets that another wordnet links a Korean or JMdict lemma to.
	Hints map[string][]wordnet.ID
	// HeldOut counts the text that the holdout set kept out.
	HeldOut holdout.Dropped
	// Skipped counts what the sources have and the lexicon lacks, by reason.
	Skipped map[string]int
}

type pack struct {
	name      string
	lang      text.Lang
	title     string
	resources []*Resource
	build     func(*builder) error
}

var catalogue = []pack{
	{"en-wordnet", "en", "Princeton WordNet 3.0",
		withText("en", princeton, semcor), buildEnglishWordNet},
	{"ja-jmdict", "ja", "JMdict",
		withText("ja", jmdict, tanaka, tatoeba, japaneseWordNet, princeton), buildJMdict},
	{"ja-wordnet", "ja", "Japanese WordNet",
		withText("ja", japaneseWordNet, jsemcor, tatoeba, princeton, semcor), buildJapaneseWordNet},
	{"ko-krdict", "ko", "Basic Korean Dictionary",
		withText("ko", krdict, krdictEnglish, klue, wiktionaryKorean, princeton), buildKrdict},
}

// Names lists the packs in alphabetical order.
func Names() []string {
	return lists.Map(catalogue, func(p pack) string { return p.name })
}

// CheckName gives an error, which lists the packs, unless one has the name.
func CheckName(name string) error {
	_, err := find(name)
	return err
}

func find(name string) (pack, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return pack{}, fmt.Errorf("there is no pack %q; the packs are %s", name, strings.Join(Names(), ", "))
	}
	return catalogue[i], nil
}

// Build builds the named pack. Nothing in the result derives from held-out
// text. Both held and progress may be nil.
func Build(ctx context.Context, name string, files Files, held *holdout.Set, progress func(stage string)) (*Result, error) {
	p, err := find(name)
	if err != nil {
		return nil, err
	}
	b := newBuilder(ctx, held, progress)
	b.Lexicon = &lexicon.Lexicon{Name: p.name, Lang: p.lang, Title: p.title}
	if err := b.run(p, files); err != nil {
		return nil, fmt.Errorf("pack %s: %w", name, err)
	}
	return b.Result, nil
}

// WordNet reads Princeton WordNet alone.
func WordNet(ctx context.Context, files Files) (*wordnet.Database, error) {
	b := newBuilder(ctx, nil, nil)
	if err := b.locate([]*Resource{princeton}, files); err != nil {
		return nil, err
	}
	if err := b.readWordNet(); err != nil {
		return nil, err
	}
	return b.WordNet, nil
}

// A builder is one run of a pack's recipe.
type builder struct {
	*Result
	ctx      context.Context
	held     *holdout.Set
	progress func(stage string)
	files    Files
	paths    map[*Resource][]string
	// tatoebaRows reads once what both a recipe and its running text need.
	tatoebaRows func() ([][]string, error)
}

func newBuilder(ctx context.Context, held *holdout.Set, progress func(string)) *builder {
	if progress == nil {
		progress = func(string) {}
	}
	b := &builder{
		Result: &Result{Lexicon: &lexicon.Lexicon{}, Skipped: map[string]int{}},
		ctx:    ctx, held: held, progress: progress, paths: map[*Resource][]string{},
	}
	b.tatoebaRows = sync.OnceValues(func() ([][]string, error) { return readRows(b, tatoeba, 3) })
	return b
}

// locate finds the resources' files, and credits them.
func (b *builder) locate(resources []*Resource, files Files) error {
	b.files = files
	for _, r := range resources {
		paths, err := files.Locate(b.ctx, r)
		if err != nil {
			return err
		}
		credit := r.Credit
		if credit.SHA256, err = fetch.Digest(paths...); err != nil {
			return err
		}
		b.paths[r] = paths
		b.Lexicon.Credits = append(b.Lexicon.Credits, credit)
	}
	return nil
}

// run finds every file before it reads one, so that a missing one fails early.
func (b *builder) run(p pack, files Files) error {
	if err := b.locate(p.resources, files); err != nil {
		return err
	}
	if err := b.readWordNet(); err != nil {
		return err
	}
	if err := p.build(b); err != nil {
		return err
	}
	if err := b.addText(); err != nil {
		return err
	}
	return b.ctx.Err()
}

func (b *builder) readWordNet() error {
	members, err := parse(b, princeton, func(m archive.Member) (archive.Member, error) { return m, nil })
	if err != nil {
		return err
	}
	contents := map[string]string{}
	for _, m := range members {
		contents[m.Name] = m.Content
	}
	b.WordNet, err = wordnet.Parse(contents)
	return err
}

// holdOut takes the held-out text out of the lexicon. A recipe calls it before
// it derives anything from that text.
func (b *builder) holdOut() { b.HeldOut = b.held.Filter(b.Lexicon) }

// skip records that n things were left out.
func (b *builder) skip(reason string, n int) {
	if n > 0 {
		b.Skipped[reason] += n
	}
}

// Summary says in a few lines what was built, held out and skipped.
func (r *Result) Summary() []string {
	lex, held := r.Lexicon, r.HeldOut
	lines := []string{fmt.Sprintf("%d senses, %d tagged passages, %d raw sentences", len(lex.Senses), len(lex.Tagged), len(lex.Raw))}
	if held != (holdout.Dropped{}) {
		lines = append(lines, fmt.Sprintf("held out %d examples, %d tagged passages, %d raw sentences", held.Examples, held.Passages, held.Raw))
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		lines = append(lines, fmt.Sprintf("skipped %s: %d", reason, r.Skipped[reason]))
	}
	return lines
}

// addLink links a sense to another, unless it has a link there already.
func addLink(s *lexicon.Sense, kind lexicon.LinkKind, target lexicon.SenseID) {
	if target != s.ID && !slices.ContainsFunc(s.Links, func(l lexicon.Link) bool { return l.Target == target }) {
		s.Links = append(s.Links, lexicon.Link{Kind: kind, Target: target})
	}
}
