package xmldoc

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// longestEntity bounds an entity with those that it refers to written out, so that a document cannot explode.
const longestEntity = 256

var entityPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+("[^"]*"|'[^']*')`)
})

// entities reads the abbreviations that ontology editors declare for
// namespaces. Each may refer to those before it.
func entities(doctype string) (map[string]string, error) {
	found := map[string]string{}
	for _, match := range entityPattern().FindAllStringSubmatch(doctype, -1) {
		name, quoted := match[1], match[2]
		var holder struct {
			Value string `xml:"value,attr"`
		}
		decoder := xml.NewDecoder(strings.NewReader("<entity value=" + quoted + "/>"))
		decoder.Entity = found
		if len(quoted) > longestEntity+len(`""`) || decoder.Decode(&holder) != nil || len(holder.Value) > longestEntity {
			return nil, fmt.Errorf("the entity %s is longer than %d bytes, holds markup or refers to one that is not yet declared; write it out", name, longestEntity)
		}
		if _, declared := found[name]; !declared { // in XML the first declaration binds
			found[name] = holder.Value
		}
	}
	return found, nil
}
