package store

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store/internal/mapped"
)

// A follower's mapped models are its own: checked when it takes them, and safe from the store's fate afterwards.
func testMappedModels(t *testing.T, site site) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s, knowledge := site.open(t, nil), edition(t, 1, "a society")
	v := knowledge.Volumes[1]
	for name, damage := range site.partDamage {
		publish(t, s, knowledge)
		early, late := NewFollower(s, FollowerOptions{MapModels: true}), NewFollower(s, FollowerOptions{MapModels: true})
		require.NoError(t, early.Refresh(t.Context()))
		require.Equal(t, runtime.GOOS != "windows", early.parts[v.ModelDigest].file != nil, "whether it is mapped")
		damage(v.ModelDigest)
		require.ErrorIs(t, late.Refresh(t.Context()), ErrDamaged, name)
		require.Equal(t, v.ModelDigest, kb.Digest(must.Get(early.Current().Volumes[1].Model())), name)
	}
}

// Each run of a command gives a large model whole, whatever has become of the user's cache.
func testLargeModelInCommands(t *testing.T, site site) {
	cache, o := t.TempDir(), ontologyOf(t, 1)
	t.Setenv("XDG_CACHE_HOME", cache)
	v := withModel(train(t, o, "banks", noun("bank.1", "bank", "a firm", "7")), mapped.Large)
	publish(t, site.open(t, nil), kb.New(o, []*kb.Volume{v}, nil))
	site.options.MapFiles = true
	run := func() {
		t.Helper()
		loaded := must.Get(site.open(t, nil).Load(t.Context(), ""))
		require.Equal(t, v.ModelDigest, kb.Digest(must.Get(loaded.Volumes[0].Model())))
	}
	run()
	if kept := filepath.Join(cache, "imichi", "parts", v.ModelDigest+partSuffix); IsURI(site.location) {
		fetched := must.Get(os.Stat(kept))
		run()
		require.True(t, os.SameFile(fetched, must.Get(os.Stat(kept))), "it was fetched again")
		require.NoError(t, os.Truncate(kept, mapped.Large/2))
		run()
	}
	t.Setenv("XDG_CACHE_HOME", must.Get(os.Executable())) // no folder can be made there
	run()
}
