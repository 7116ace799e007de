package derived

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
)

const content = "a model"

// computes checks what the folder gives, and reports whether it had to be computed.
func computes(t *testing.T, f Folder, name string) (computed bool) {
	t.Helper()
	data, err := f.Get(name, func() ([]byte, error) { computed = true; return []byte(content), nil })
	assert.NoError(t, err)
	assert.Equal(t, content, string(data))
	return computed
}

func TestEachInputHasItsOwnBytes(t *testing.T) {
	f := Folder(t.TempDir())
	get := func(digest, computed string) string {
		return string(must.Get(f.GetFor("index", digest, func() ([]byte, error) { return []byte(computed), nil })))
	}
	assert.Equal(t, []string{"one", "two", "one"}, []string{get("1", "one"), get("../2", "two"), get("1", "again")})
	for i := range 2 * keptBuilds {
		get(strconv.Itoa(i), "more")
	}
	assert.Len(t, must.Get(os.ReadDir(string(f))), keptBuilds)
}

func TestDamagedFilesAreMadeAgain(t *testing.T) {
	f := Folder(filepath.Join(t.TempDir(), "new"))
	require.True(t, computes(t, f, "en"))
	require.True(t, computes(t, f, "ja"))
	require.False(t, computes(t, f, "en"))

	path := filepath.Join(string(f), "en."+build)
	whole := must.Get(os.ReadFile(path))
	damaged := []string{string(whole) + "\x00", string(must.Get(os.ReadFile(filepath.Join(string(f), "ja."+build))))}
	for i := range whole {
		flipped := []byte(string(whole))
		flipped[i] ^= 1
		damaged = append(damaged, string(whole[:i]), string(flipped))
	}
	for _, file := range damaged {
		require.NoError(t, os.Remove(path))
		require.NoError(t, os.WriteFile(path, []byte(file), 0o666))
		require.True(t, computes(t, f, "en"), "%q", file)
		require.False(t, computes(t, f, "en"))
	}
}

func TestWorksWhereNothingCanBeKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o666))
	for _, f := range []Folder{"", Folder(filepath.Join(file, "under"))} {
		require.True(t, computes(t, f, "en"))
		require.True(t, computes(t, f, "en"))
	}
}

func TestAFailureIsNotKept(t *testing.T) {
	f, failure := Folder(t.TempDir()), errors.New("no")
	_, err := f.Get("en", func() ([]byte, error) { return []byte("half"), failure })
	require.ErrorIs(t, err, failure)
	require.True(t, computes(t, f, "en"))
}

func TestFirstRunsAtOnceLeaveOneWholeFile(t *testing.T) {
	f := Folder(t.TempDir())
	var runs sync.WaitGroup
	for range 16 {
		runs.Go(func() { computes(t, f, "en") })
	}
	runs.Wait()
	require.False(t, computes(t, f, "en"))
	require.Len(t, must.Get(os.ReadDir(string(f))), 1)
}

func TestEachBuildHasItsOwnFileAndOldOnesGo(t *testing.T) {
	defer func(own string) { build = own }(build)
	f := Folder(t.TempDir())
	computes(t, f, "en-large")
	for i := range 2 * keptBuilds {
		build = fmt.Sprint(i)
		require.True(t, computes(t, f, "en"))
		require.NoError(t, os.Chtimes(filepath.Join(string(f), "en."+build), time.Time{}, time.Unix(int64(i+1), 0)))
	}
	require.Len(t, must.Get(os.ReadDir(string(f))), 1+keptBuilds)
	build = fmt.Sprint(keptBuilds)
	require.False(t, computes(t, f, "en"))
}

// Reproducible builds and images give every executable the same time.
func TestExecutablesOfOneSizeAndTimeAreToldApart(t *testing.T) {
	identity := func(content string) string {
		path := filepath.Join(t.TempDir(), "imichi")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
		require.NoError(t, os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)))
		return identify(path)
	}
	first := identity("build ID: a")
	require.Equal(t, first, identity("build ID: a"))
	require.NotEqual(t, first, identity("build ID: b"))
}

func TestTestsKeepOutOfTheUsersCache(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", dir)
	require.Equal(t, Folder(filepath.Join(dir, "imichi", "x")), InUserCache("x"))
	t.Setenv("XDG_CACHE_HOME", filepath.Join(filepath.VolumeName(dir)+string(filepath.Separator), "home", "someone"))
	require.Empty(t, InUserCache("x"))
}
