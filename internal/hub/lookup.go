package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"time"
)

// A card is what the hub tells of a revision.
type card struct {
	Commit string `json:"sha"`
	Data   struct {
		Licence any `json:"license"` // a string, or a list
	} `json:"cardData"`
	Files []cardFile `json:"siblings"`
}

type cardFile struct {
	Name string `json:"rfilename"`
	LFS  struct {
		SHA256 string `json:"sha256"`
	} `json:"lfs"`
}

var commit = regexp.MustCompile(`^[0-9a-f]{40}$`)

// lookUp pins a branch or tag to its commit, so that all the files are of one revision.
func (c Client) lookUp(ctx context.Context, name, revision string) (r release, _ error) {
	const patience, maxCardBytes = time.Minute, 16 << 20
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.address("api/models", name, "revision", revision+"?blobs=true"), nil)
	if err != nil {
		return r, err
	}
	response, err := cmp.Or(c.Cache.Client, http.DefaultClient).Do(request)
	if err != nil {
		return r, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return r, fmt.Errorf("the server answered %s; check the name, or download a private model yourself and give its folder", response.Status)
	}
	var about card
	if err := json.NewDecoder(io.LimitReader(response.Body, maxCardBytes)).Decode(&about); err != nil {
		return r, fmt.Errorf("its answer is unreadable: %w", err)
	}
	if !commit.MatchString(about.Commit) {
		return r, errors.New("its answer names no commit")
	}
	r = release{name: name, revision: about.Commit, licence: "not stated"}
	if about.Data.Licence != nil {
		r.licence = fmt.Sprint(about.Data.Licence)
	}
	for i, wanted := range fileNames {
		at := slices.IndexFunc(about.Files, func(f cardFile) bool { return f.Name == wanted })
		if at < 0 {
			return r, fmt.Errorf("the model has no %s", wanted)
		}
		r.hashes[i] = about.Files[at].LFS.SHA256
	}
	return r, nil
}
