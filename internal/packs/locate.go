package packs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs/fetch"
	"github.com/imichi-dev/imichi/lexicon"
)

// A Folder is a data folder. It holds a resource at its Local paths, or as its
// publisher's files under their own names.
type Folder string

// Locate implements [Files]. It downloads nothing.
func (f Folder) Locate(_ context.Context, r *Resource) ([]string, error) {
	forms := [][]string{make([]string, len(r.Local)), f.published(r, r.Remote), f.published(r, r.Fallback)}
	for i, local := range r.Local {
		forms[0][i] = f.find(local)
	}
	for _, paths := range forms {
		if len(paths) > 0 && !slices.Contains(paths, "") {
			return paths, nil
		}
	}
	return nil, fmt.Errorf("the data folder needs %s (%s)", strings.Join(r.Local, ", "), r.Credit.Source)
}

// find gives the path of the first of the files that the folder has, or "".
func (f Folder) find(names ...string) string {
	for _, name := range names {
		file := filepath.Join(string(f), filepath.FromSlash(name))
		if info, err := os.Stat(file); f != "" && err == nil && !info.IsDir() {
			return file
		}
	}
	return ""
}

// published gives the path of each download in the folder, or "" where it has none.
func (f Folder) published(r *Resource, downloads []fetch.File) []string {
	paths := make([]string, len(downloads))
	for i, download := range downloads {
		var places []string
		for _, name := range savedNames(download.URL) {
			places = append(places, path.Join(path.Dir(r.Local[0]), name), name)
		}
		paths[i] = f.find(places...)
	}
	return paths
}

// savedNames gives the names that a download may be saved under. GitHub offers a
// commit as a tar or a zip archive, and tells a browser to add the repository's name.
func savedNames(url string) []string {
	repository, name, isCommit := strings.Cut(url, "/archive/")
	if !isCommit {
		return []string{path.Base(url)}
	}
	zipped, prefix := strings.TrimSuffix(name, ".tar.gz")+".zip", path.Base(repository)+"-"
	return []string{name, zipped, prefix + name, prefix + zipped}
}

// Downloads gets from their publishers, through a cache, the files that a data
// folder lacks. Its zero value is ready to use.
type Downloads struct {
	Data Folder // may be empty
	fetch.Cache
	// Notice, if set, is told each resource's source and licence before its
	// files are fetched or taken from the cache.
	Notice func(lexicon.Credit)
	// Warn, if set, is told why a fallback is used.
	Warn func(message string)
}

// Locate implements [Files].
func (d Downloads) Locate(ctx context.Context, r *Resource) ([]string, error) {
	if d.Data != "" {
		if _, err := os.ReadDir(string(d.Data)); err != nil { // a mistyped folder must not start downloads
			return nil, fmt.Errorf("the data folder: %w", err)
		}
		if paths, err := d.Data.Locate(ctx, r); err == nil {
			return paths, nil
		}
	}
	if d.Notice != nil {
		d.Notice(r.Credit)
	}
	first, second := r.Remote, r.Fallback
	if len(second) > 0 && first[0].SHA256 != "" && d.hasAll(second) && !d.hasAll(first) {
		first, second = second, first // both have the same data, and this one needs no network
	}
	paths, err := d.complete(ctx, r, first)
	if err != nil && len(second) > 0 && ctx.Err() == nil {
		if d.Warn != nil {
			d.Warn(fmt.Sprintf("%v; trying %s instead", err, second[0].URL))
		}
		paths, err = d.complete(ctx, r, second)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; you can fetch %s yourself, and name its folder with --data", err, addresses(r.Remote))
	}
	return paths, nil
}

func (d Downloads) hasAll(files []fetch.File) bool {
	return !slices.ContainsFunc(files, func(f fetch.File) bool { return !d.Has(f) })
}

// complete gives the paths of the files, and downloads those that the data folder lacks.
func (d Downloads) complete(ctx context.Context, r *Resource, files []fetch.File) (paths []string, err error) {
	paths = d.Data.published(r, files)
	for i := 0; i < len(files) && err == nil; i++ {
		if paths[i] == "" {
			paths[i], err = d.Get(ctx, files[i])
		}
	}
	return paths, err
}

// discard removes from the cache a moving resource that could not be parsed, so
// that the next import gets its publisher's mended one.
func (d Downloads) discard(r *Resource) (err error) {
	for _, f := range r.Remote {
		if f.SHA256 == "" {
			err = errors.Join(err, d.Remove(f))
		}
	}
	return err
}

func addresses(files []fetch.File) string {
	return strings.Join(lists.Map(files, func(f fetch.File) string { return f.URL }), " and ")
}
