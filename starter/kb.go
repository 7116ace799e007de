package starter

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/derived"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
)

// KnowledgeBase gives the starter, ready to answer. It reads the ontology only:
// each lexicon is read and trained when it is first opened. Its [kb.Info] has
// just a name and a language, and [kb.Volume.Describe] gives the rest.
//
// Its version is a hash of the starter's files and not of the models, so a store
// refuses it. To publish the starter, import [FS].
func KnowledgeBase() (*kb.KnowledgeBase, error) { return uncached() }

var uncached = sync.OnceValues(func() (*kb.KnowledgeBase, error) { return Cached("") })

// Cached is like [KnowledgeBase], but keeps the ontology and the models in a folder,
// for later runs of the same executable. A folder that is damaged, or cannot be written,
// costs only time. The models stay mapped into memory until the process ends.
func Cached(dir string) (*kb.KnowledgeBase, error) {
	cache := derived.Folder(dir)
	o, err := ontology(cache)
	if err != nil {
		return nil, fmt.Errorf("the starter: %w", err)
	}
	entries, err := FS.ReadDir(".")
	if err != nil {
		return nil, err
	}
	var volumes []*kb.Volume
	for _, e := range entries {
		if e.IsDir() {
			v, err := lazyVolume(e.Name(), o, cache)
			if err != nil {
				return nil, err
			}
			volumes = append(volumes, v)
		}
	}
	return kb.New(o, volumes, nil), nil
}

// ontology reads the tables only if the cache lacks their binary form, which is ten times as quick to read.
func ontology(cache derived.Folder) (o *graph.Ontology, _ error) {
	data, err := cache.Get("ontology", func() (_ []byte, err error) {
		if o, err = table.Ontology(FS); err != nil {
			return nil, err
		}
		return o.MarshalBinary()
	})
	if o != nil || err != nil {
		return o, err
	}
	return graph.Decode(data)
}

// lazyVolume stands for the lexicon in a folder, which is named for its language.
func lazyVolume(dir string, o *graph.Ontology, cache derived.Folder) (*kb.Volume, error) {
	digest, err := digestOf(dir)
	v := &kb.Volume{Info: kb.Info{Name: dir + "-starter", Lang: text.Lang(dir), ModelDigest: digest, SourceDigest: digest}}
	train := sync.OnceValues(func() (*kb.Volume, error) {
		lexicon, err := table.Lexicon(FS, dir, o)
		if err != nil {
			return nil, err
		}
		return kb.Train(context.Background(), lexicon, o, nil)
	})
	part := func(of func(*kb.Volume) kb.Part) kb.Part {
		return func() ([]byte, error) {
			trained, err := train()
			if err != nil {
				return nil, err
			}
			return of(trained)()
		}
	}
	v.Model = sync.OnceValues(func() ([]byte, error) {
		return cache.Get(v.Name, part(func(trained *kb.Volume) kb.Part { return trained.Model }))
	})
	v.Source = part(func(trained *kb.Volume) kb.Part { return trained.Source })
	v.Details = func() kb.Info {
		info := v.Info
		if trained, err := train(); err == nil { // opening the model reports a failure
			info.Title, info.Words, info.Senses, info.Credits = trained.Title, trained.Words, trained.Senses, trained.Credits
		}
		return info
	}
	return v, err
}

func digestOf(dir string) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(FS, dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := FS.ReadFile(path)
		fmt.Fprintf(hash, "%q %d\n%s", path, len(data), data)
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
