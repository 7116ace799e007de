package kb

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb/internal/equivalents"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A lazyModel opens a lexicon's model when it is first needed. Edited versions share
// it, so it does not refer to its version, which would keep that in memory.
type lazyModel struct {
	trained, amended func() (*wsd.Model, error) // without the edits, and with them
	linkable         func() (*equivalents.Lexicon, error)

	// latest is the amended model, and until that is open perhaps an earlier version's.
	latest atomic.Pointer[wsd.Model]
	// index is perhaps an earlier version's too, if that has the same trained model.
	index atomic.Pointer[equivalents.Index]
	// refused has the edits that the model, or the source, has turned out not to take.
	refused atomic.Pointer[map[edit.Ref]string]
}

func (knowledge *KnowledgeBase) readyModels() {
	o, opener, encoders, edits := knowledge.Ontology, knowledge.opener, knowledge.encoders, knowledge.Edits
	lazy := func(name string, open func() (*wsd.Model, error)) *lazyModel {
		l := &lazyModel{trained: sync.OnceValues(open)}
		l.amended = sync.OnceValues(func() (*wsd.Model, error) {
			trained, err := l.trained()
			if err != nil {
				return nil, err
			}
			a := edits.ModelAmendments(name)
			amended, refused := trained.AmendLike(l.latest.Load(), a)
			l.noteRefused(edits, name, a, refused)
			l.latest.Store(amended)
			return amended, nil
		})
		l.linkable = sync.OnceValues(func() (*equivalents.Lexicon, error) {
			trained, _ := l.trained() // which fails as the other does
			m, err := l.amended()
			return equivalents.New(m, trained, l.index.Load(), o), err
		})
		return l
	}
	knowledge.models, knowledge.correctedLabels = map[string]*lazyModel{}, map[text.Lang]*lazyModel{}
	for _, v := range knowledge.Volumes {
		stored := knowledge.stored[v.Name]
		knowledge.models[v.Name] = lazy(v.Name, func() (*wsd.Model, error) { return v.open(opener, stored, encoders) })
		knowledge.models[v.Name].index.Store(&equivalents.Index{Digest: v.ModelDigest})
	}
	for lang, open := range knowledge.labels {
		if name := LabelLexicon(lang); knowledge.IsLabelLexicon(name) {
			knowledge.correctedLabels[lang] = lazy(name, open)
		} else { // a volume has the name, and the edits
			knowledge.correctedLabels[lang] = &lazyModel{amended: open}
		}
	}
}

func (l *lazyModel) noteRefused(edits *edit.State, name string, a lexicon.Amendments, refused []lexicon.AmendmentError) {
	if len(refused) > 0 {
		l.refused.Store(new(edits.Behind(name, a, refused)))
	}
}

// Refused gives the reason for each edit that stands in the history, but that its lexicon did not take
// when it was opened. An example is a correction of a label to a concept that is now deprecated.
func (knowledge *KnowledgeBase) Refused() map[edit.Ref]string {
	all := map[edit.Ref]string{}
	for _, l := range slices.AppendSeq(slices.Collect(maps.Values(knowledge.models)), maps.Values(knowledge.correctedLabels)) {
		if refused := l.refused.Load(); refused != nil {
			maps.Copy(all, *refused)
		}
	}
	return all
}

// Unapplied gives the reason for each edit that is kept but takes no effect, the [KnowledgeBase.Refused] ones included.
func (knowledge *KnowledgeBase) Unapplied() map[edit.Ref]string {
	for lang, l := range knowledge.correctedLabels {
		if name := LabelLexicon(lang); knowledge.IsLabelLexicon(name) && len(knowledge.Edits.Amendments(name).Corrections) > 0 {
			_, _ = l.amended() // which notes what it refuses; whoever asks it for an answer reports a failure
		}
	}
	all := knowledge.Refused()
	maps.Copy(all, knowledge.Edits.Unapplied)
	return all
}

// Succeed says that the version is to take the place of another, so that
// opening its models can reuse what was made of that one's.
func (knowledge *KnowledgeBase) Succeed(earlier *KnowledgeBase) {
	for name, l := range knowledge.models {
		if old := earlier.models[name]; old != nil {
			l.latest.CompareAndSwap(nil, old.latest.Load())
			if index := old.index.Load(); index.Digest == l.index.Load().Digest {
				l.index.Store(index)
			}
		}
	}
}

// shareModels takes from a version with the same ontology the models that have the same edits there.
func (knowledge *KnowledgeBase) shareModels(other *KnowledgeBase) {
	for name, l := range other.models {
		if l.refused.Load() == nil && reflect.DeepEqual(knowledge.Edits.ModelAmendments(name), other.Edits.ModelAmendments(name)) {
			knowledge.models[name] = l
		}
	}
}
