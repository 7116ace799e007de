package importer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
)

// planLexicons makes a layer of each lexicon of the sources.
func (b *build) planLexicons(context.Context) error {
	for _, name := range b.Packs {
		if b.plans[name] == nil {
			b.claims[name] = newPack
		}
	}
	var planned []*layer
	for _, rows := range b.src.Lexicons {
		l := b.layerOf(rows)
		twin := slices.IndexFunc(planned, func(other *layer) bool { return other.Name == l.Name })
		switch {
		case twin >= 0:
			b.src.Findings.Add(source.DuplicateLexicon, rows.Place, "%s holds a lexicon named %s too; rename one, or join their tables", planned[twin].rows.Place, l.Name)
		case l.makesLexicon() && slices.Contains(b.Packs, l.Name):
			b.src.Findings.Add(source.DuplicateLexicon, rows.Place, "pack %s has the same name; rename the lexicon, or say in a lexicon table that it extends the pack", l.Name)
		}
		planned = append(planned, l)
	}
	for _, l := range planned {
		b.claimDefault(l)
	}
	for _, l := range planned {
		switch {
		case l.Kind == kb.Additions && l.rows.Rows() == 0 && l.rows.Title == "" && b.lowest(l.Over) != nil: // it only names a default
		case l.Kind == kb.Tables:
			if err := b.putTables(l); err != nil {
				return err
			}
		default:
			b.put(l)
		}
	}
	b.checkBases()
	return nil
}

// layerOf names the rows' lexicon, and finds what they add to.
func (b *build) layerOf(rows *source.Lexicon) *layer {
	name := cmp.Or(rows.Name, rows.Origin)
	if !rows.HasSenses() && rows.Extends == "" {
		if rows.Extends = name; b.lowest(name) == nil && len(b.Packs) == 1 {
			rows.Extends = b.Packs[0]
		}
		name = cmp.Or(rows.Name, rows.Extends)
	}
	l := newLayer(name, kb.Extension)
	switch rows.Extends {
	case "":
		l.Kind = kb.Tables
	case name:
		l.Name, l.Kind = layerName(name, rows.Origin, rows.File), kb.Additions
	}
	rows.Name, l.Over, l.rows = name, rows.Extends, rows
	return l
}

// claimDefault has a lexicon ask to be its language's default if it is new, or says
// so. Importing a base again does not take the default from one of its extensions.
func (b *build) claimDefault(l *layer) {
	name := l.lexiconName()
	plan := b.plans[name]
	switch {
	case l.rows.Default && (plan == nil || l.Kind == kb.Additions || !b.extends(b.defaults[plan.lang], name)):
		b.claims[name] = statedDefault
	case plan == nil && l.makesLexicon():
		b.claims[name] = max(b.claims[name], newLexicon)
	}
}

// extends reports whether one lexicon builds on another, at any remove.
func (b *build) extends(name, base string) bool {
	for range b.layers { // no chain is longer, unless it is a circle
		l := b.lowest(name)
		if l == nil || l.Kind != kb.Extension {
			break
		}
		if name = l.Over; name == base {
			return true
		}
	}
	return false
}

// putTables resolves a lexicon that stands by itself. One that is just what the
// stored layers make, as an export is, leaves those as they are: a pack stays a
// pack, an extension goes on following its base, and additions can still be removed.
func (b *build) putTables(l *layer) error {
	l.lexicon, l.rows = l.rows.Resolve(nil, b.ontology, &b.src.Findings), nil
	if plan, old := b.plans[l.Name], b.stack(l.Name); plan != nil && plan.volume != nil && (len(old) > 1 || old[0].Kind != kb.Tables) {
		data, err := l.lexicon.Pack()
		if err != nil {
			return err
		}
		attached := len(plan.detached) == 0 && !slices.ContainsFunc(old, func(l *layer) bool { return len(l.Detached) > 0 })
		if attached && kb.Digest(data) == plan.volume.SourceDigest {
			b.touch(l)
			return nil
		}
		if old[0].Kind == kb.Extension {
			plan.notes = append(plan.notes, "it stands by itself now, and no longer follows "+old[0].Over)
		}
	}
	b.put(l)
	return b.guardAdditions(l)
}

// checkBases reports each layer that builds on a lexicon which is not there, and
// drops the plans of lexicons that were removed.
func (b *build) checkBases() {
	exists := func(name string) bool { return b.lowest(name) != nil || slices.Contains(b.Packs, name) }
	var names []string
	for name := range b.plans {
		if exists(name) {
			names = append(names, name)
		} else {
			delete(b.plans, name)
		}
	}
	slices.Sort(names)
	circled := false
	for _, l := range b.layers {
		switch {
		case l.Over == "":
		case exists(l.Over):
			if l.fresh && !circled && b.extends(l.Name, l.Name) {
				circled = true
				b.src.Findings.Add(source.Cycle, l.rows.Place, "lexicons extend one another in a circle, which %s leads to; remove one extends", l.Name)
			}
		case !l.fresh:
			b.src.Findings.Add(source.NeededLayer, l.place(), "it builds on lexicon %s; keep that, or say --remove %s too", l.Over, l.Name)
		default:
			fix := "name a lexicon in the extends column of a lexicon table, or add a senses or words table"
			if slices.Contains(packs.Names(), l.Over) {
				fix = "add --pack " + l.Over
			} else if len(names) > 0 {
				fix += "; there are " + strings.Join(names, ", ")
			}
			b.src.Findings.Add(source.UnknownLexicon, l.rows.Place, "these tables add to lexicon %s, which is neither stored nor imported; %s", l.Over, fix)
		}
	}
}
