package store

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// An Entry describes a stored version.
type Entry struct {
	Version   wsd.Version          `json:"version"`
	Active    bool                 `json:"active"`
	Base      wsd.Version          `json:"base,omitempty"` // the version that it was published over
	Published time.Time            `json:"published"`
	Retired   time.Time            `json:"retired,omitzero"` // when it was last active; zero while it is
	Ontology  string               `json:"ontology"`         // the digest of the one under the edits
	Concepts  int                  `json:"concepts"`
	Relations int                  `json:"relations"` // is-a links included
	Volumes   []kb.Info            `json:"volumes"`
	Defaults  map[text.Lang]string `json:"defaults"`
	Layers    []kb.LayerInfo       `json:"layers,omitempty"`
}

func describe(knowledge *kb.KnowledgeBase) Entry {
	o := knowledge.Ontology
	e := Entry{Version: knowledge.Version, Ontology: knowledge.Imported.Digest(), Concepts: o.Len(), Relations: o.NumRelations(), Defaults: knowledge.Defaults}
	for _, v := range knowledge.Volumes {
		e.Volumes = append(e.Volumes, v.Info)
	}
	for _, l := range knowledge.Layers {
		e.Layers = append(e.Layers, l.LayerInfo)
	}
	return e
}

// altered reports whether the entry's digests are not those that gave it its name.
func (e Entry) altered() bool {
	return kb.VersionOf(e.Ontology, e.Volumes, e.Defaults, e.Layers) != e.Version
}

// imported names what the version would be without its edits.
func (e Entry) imported() wsd.Version {
	return kb.VersionOf(e.Ontology, e.Volumes, e.Defaults, slices.DeleteFunc(slices.Clone(e.Layers), isEdits))
}

func isEdits(l kb.LayerInfo) bool { return l.Kind == kb.Edits }

// parts gives the digests of the version's ontology, models, sources, encoders and layers,
// and the keys of the models that may have been trained again.
func (e Entry) parts() []string {
	digests := []string{e.Ontology}
	for _, v := range e.Volumes {
		digests = append(digests, v.ModelDigest, v.SourceDigest, v.RetrainedKey(e.Ontology))
		if v.Encoder != nil {
			digests = append(digests, v.Encoder.Digest)
		}
	}
	for _, l := range e.Layers {
		digests = append(digests, l.Digest)
	}
	return digests
}

// catalogFormat numbers the catalogue's JSON and the layout of a folder.
// Format 1 is format 2 without layers and detached codes.
const catalogFormat = 2

// A catalog lists a store's versions, the latest published first. Unless it is
// empty, exactly one of them is active.
type catalog []Entry

type catalogFile struct {
	Format   int     `json:"format"`
	Empty    bool    `json:"empty,omitempty"` // nothing is published yet, so no versions were lost
	Versions catalog `json:"versions"`
}

func (c catalog) encode() ([]byte, error) {
	return json.MarshalIndent(catalogFile{catalogFormat, len(c) == 0, c}, "", "\t")
}

func decodeCatalog(data []byte) (catalog, error) {
	var file catalogFile
	err := json.Unmarshal(data, &file) // fills Format even where other fields have changed their type
	switch {
	case file.Format > catalogFormat:
		return nil, fmt.Errorf("%w: its format is %d, and this one reads %d", ErrNewerFormat, file.Format, catalogFormat)
	case err != nil:
		return nil, damagedCatalog("is unreadable (%v)", err)
	case file.Versions.active() == "" && !file.Empty:
		return nil, damagedCatalog("names no active version")
	}
	return file.Versions, nil
}

// active is empty if the catalogue is.
func (c catalog) active() wsd.Version {
	for _, e := range c {
		if e.Active {
			return e.Version
		}
	}
	return ""
}

// find looks up a version by the rules of [Store].
func (c catalog) find(version wsd.Version) (Entry, error) {
	if len(c) == 0 {
		return Entry{}, ErrEmpty
	}
	switch version {
	case "":
		version = c.active()
	case Previous:
		active, err := c.find("")
		if err != nil {
			return Entry{}, err
		}
		if active.Base == "" {
			return Entry{}, fmt.Errorf("%w: none came before %s", ErrUnknownVersion, active.Version)
		}
		version = active.Base
	}
	found := slices.DeleteFunc(slices.Clone(c), func(e Entry) bool {
		return !strings.HasPrefix(string(e.Version), string(version))
	})
	switch len(found) {
	case 0:
		return Entry{}, fmt.Errorf("%w: %q was never published, or was pruned", ErrUnknownVersion, version)
	case 1:
		return found[0], nil
	}
	return Entry{}, fmt.Errorf("%w: %q begins both %s and %s", ErrUnknownVersion, version, found[0].Version, found[1].Version)
}

// with puts an entry first, in place of any with the same version.
func (c catalog) with(entry Entry) catalog {
	others := slices.DeleteFunc(slices.Clone(c), func(e Entry) bool { return e.Version == entry.Version })
	return append(catalog{entry}, others...)
}

// activated makes one version active, and retires the one that was.
func (c catalog) activated(version wsd.Version, now time.Time) catalog {
	c = slices.Clone(c)
	for i := range c {
		switch e := &c[i]; {
		case e.Version == version:
			e.Active, e.Retired = true, time.Time{}
		case e.Active:
			e.Active, e.Retired = false, now
		}
	}
	return c
}

// keptEdited is how many versions are kept of a run that differ only in their edits. The
// last one's history has all that the others had, and servers read the catalogue at each poll.
const keptEdited = 10

// thinned drops the older of the edited versions that led to the first, with the same
// imports. Those that a rollback left behind have edits of their own, and stay.
func (c catalog) thinned() catalog {
	imported, place := c[0].imported(), map[wsd.Version]int{}
	for e := c[0]; e.Version != imported && e.imported() == imported && place[e.Version] == 0; {
		steps := len(place)
		place[e.Version] = steps + 1
		i := slices.IndexFunc(c, func(base Entry) bool { return base.Version == e.Base })
		if i < 0 {
			break
		}
		e = c[i]
	}
	return slices.DeleteFunc(slices.Clone(c), func(e Entry) bool { return place[e.Version] > keptEdited })
}

// pruned applies the rule of [Store.Prune].
func (c catalog) pruned(keep int, now time.Time) (kept catalog, removed []wsd.Version) {
	retired := slices.DeleteFunc(slices.Clone(c), func(e Entry) bool { return e.Active })
	slices.SortStableFunc(retired, func(a, b Entry) int { return b.Retired.Compare(a.Retired) })
	for i, e := range retired {
		if i >= keep && now.Sub(e.Retired) > Grace {
			removed = append(removed, e.Version)
		}
	}
	kept = slices.DeleteFunc(slices.Clone(c), func(e Entry) bool { return slices.Contains(removed, e.Version) })
	return kept, removed
}
