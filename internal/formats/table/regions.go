package table

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// dropRegions reads a column like label:ja-JP as label:ja, unless the region
// tells it from another column, as with label:en beside label:en-GB.
func (h *header) dropRegions() {
	var tags []*string
	for i := range h.labels {
		tags = append(tags, &h.labels[i].lang)
	}
	for i := range h.details {
		tags = append(tags, &h.details[i].Lang)
	}
	for _, tag := range tags {
		lang := withoutRegion(*tag)
		if lang == *tag {
			continue
		}
		isRival := func(other *string) bool { return *other != *tag && withoutRegion(*other) == lang }
		if regional := *tag; !slices.ContainsFunc(tags, isRival) {
			for _, same := range tags {
				if *same == regional {
					*same = lang
				}
			}
		}
	}
}

// withoutRegion gives ja for ja-jp. It leaves a script, as in ja-hira, and the tags of languages that have no analyser.
func withoutRegion(tag string) string {
	lang, rest, _ := strings.Cut(tag, "-")
	if _, err := language.ParseRegion(rest); err != nil || !slices.Contains(languages.All(), text.Lang(lang)) {
		return tag
	}
	return lang
}
