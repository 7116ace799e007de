package rdf

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/xmldoc"
)

// How canonical XML escapes text, and the values of attributes.
var (
	textEscaper  = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#xD;")
	valueEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\t", "&#x9;", "\n", "&#xA;", "\r", "&#xD;")
)

// markup gives the content of the open element as exclusive canonical XML with
// comments, which is the text of an rdf:XMLLiteral.
func (p *rdfXML) markup(declared namespaces) string {
	var b strings.Builder
	p.writeContent(&b, declared, nil)
	return b.String()
}

// writeContent is given the namespaces that the document has declared so far, and those that b has.
func (p *rdfXML) writeContent(b *strings.Builder, declared, written namespaces) {
	for {
		switch token := p.next().(type) {
		case xml.StartElement:
			inner := declared.with(token.Attr)
			attributes := p.canonicalAttributes(token, inner, written)
			b.WriteString("<" + xmldoc.Written(token.Name))
			for _, a := range attributes {
				fmt.Fprintf(b, ` %s="%s"`, xmldoc.Written(a.Name), valueEscaper.Replace(a.Value))
			}
			b.WriteString(">")
			p.writeContent(b, inner, written.with(attributes))
			b.WriteString("</" + xmldoc.Written(token.Name) + ">")
		case xml.CharData:
			b.WriteString(textEscaper.Replace(string(token)))
		case xml.Comment:
			fmt.Fprintf(b, "<!--%s-->", token)
		case xml.ProcInst:
			fmt.Fprintf(b, "<?%s?>", strings.TrimSuffix(token.Target+" "+string(token.Inst), " "))
		case xml.EndElement, nil:
			return
		}
	}
}

// canonicalAttributes declares the prefixes that the tag uses and that are not
// yet written, and then gives its other attributes, each sorted.
func (p *rdfXML) canonicalAttributes(e xml.StartElement, declared, written namespaces) []xml.Attr {
	used := []string{e.Name.Space}
	var declarations, others []xml.Attr
	for _, a := range e.Attr {
		if _, ok := declares(a); ok {
			continue
		}
		if others = append(others, a); a.Name.Space != "" {
			used = append(used, a.Name.Space)
		}
	}
	slices.Sort(used)
	for _, prefix := range slices.Compact(used) {
		switch namespace := declared[prefix]; {
		case prefix == "xml":
		case prefix != "" && namespace == "":
			p.fail("the prefix %s in <%s> is not declared; add an xmlns:%[1]s attribute for it", prefix, xmldoc.Written(e.Name))
		case namespace == written[prefix]:
		case prefix == "":
			declarations = append(declarations, xml.Attr{Name: xml.Name{Local: "xmlns"}, Value: namespace})
		default:
			declarations = append(declarations, xml.Attr{Name: xml.Name{Space: "xmlns", Local: prefix}, Value: namespace})
		}
	}
	namespaceOf := func(a xml.Attr) string {
		switch a.Name.Space {
		case "":
			return ""
		case "xml":
			return "http://www.w3.org/XML/1998/namespace"
		}
		return declared[a.Name.Space]
	}
	slices.SortFunc(others, func(a, b xml.Attr) int {
		return cmp.Or(cmp.Compare(namespaceOf(a), namespaceOf(b)), cmp.Compare(a.Name.Local, b.Name.Local))
	})
	return append(declarations, others...)
}
