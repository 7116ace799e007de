package skos

import (
	"net/url"
	"strings"

	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
)

// Namespace is that of SKOS. Vocabulary holds the terms for counted relations,
// which SKOS lacks: source, relation, target, count, evidence, pooled and RelationType.
const (
	Namespace  = "http://www.w3.org/2004/02/skos/core#"
	Vocabulary = "https://github.com/imichi-dev/imichi/vocabulary#"
)

const (
	xl       = "http://www.w3.org/2008/05/skos-xl#"
	rdfs     = "http://www.w3.org/2000/01/rdf-schema#"
	owl      = "http://www.w3.org/2002/07/owl#"
	dcterms  = "http://purl.org/dc/terms/"
	obo      = "http://purl.obolibrary.org/obo/"
	oboInOwl = "http://www.geneontology.org/formats/oboInOwl#"
	ndl      = "http://ndl.go.jp/dcndl/terms/"
)

// An export makes up IRIs for what has none. They are not taken for real ones on the way back.
const (
	ownScheme   = "urn:imichi:ontology"
	ownConcepts = "urn:imichi:concept:"
	ownGroups   = "urn:imichi:group:"
)

// prefixes are those that an export may use.
var prefixes = []struct{ name, namespace string }{
	{"skos", Namespace}, {"skosxl", xl}, {"rdf", rdf.Namespace}, {"rdfs", rdfs}, {"owl", owl}, {"xsd", rdf.XSD},
	{"dcterms", dcterms}, {"obo", obo}, {"oboInOwl", oboInOwl}, {"imichi", Vocabulary},
}

// labelPredicates give a preferred label, in order of precedence.
var labelPredicates = []string{Namespace + "prefLabel", xl + "prefLabel", rdfs + "label", dcterms + "title"}

// textPredicates give the text of a label or a note that is a node of its own.
var textPredicates = []string{xl + "literalForm", rdf.Namespace + "value", rdfs + "comment"}

// properties gives the predicates that state a fact of their subject. An export writes the first.
var properties = map[facts.Field][]string{
	facts.Parent:             {Namespace + "broader"},
	facts.Alt:                {Namespace + "altLabel", xl + "altLabel", oboInOwl + "hasExactSynonym", obo + "IAO_0000118"},
	facts.Hidden:             {Namespace + "hiddenLabel", xl + "hiddenLabel"},
	facts.Definition:         {Namespace + "definition", obo + "IAO_0000115"},
	facts.Note("scope"):      {Namespace + "scopeNote"},
	facts.Note("example"):    {Namespace + "example", obo + "IAO_0000112"},
	facts.Note("general"):    {Namespace + "note", rdfs + "comment", dcterms + "description"},
	facts.Note("history"):    {Namespace + "historyNote"},
	facts.Note("change"):     {Namespace + "changeNote"},
	facts.Note("editorial"):  {Namespace + "editorialNote", obo + "IAO_0000116"},
	facts.Mapping("exact"):   {Namespace + "exactMatch", owl + "equivalentClass", owl + "sameAs"},
	facts.Mapping("close"):   {Namespace + "closeMatch"},
	facts.Mapping("broad"):   {Namespace + "broadMatch"},
	facts.Mapping("narrow"):  {Namespace + "narrowMatch"},
	facts.Mapping("related"): {Namespace + "relatedMatch"},
	facts.Scheme:             {Namespace + "inScheme", Namespace + "topConceptOf"},
	facts.Deprecated:         {owl + "deprecated"},
	facts.ReplacedBy:         {dcterms + "isReplacedBy", obo + "IAO_0100001", "http://schema.org/supersededBy", "https://schema.org/supersededBy"},
}

// localProperties gives the names that mean the same in any namespace. PhySH and Brick have their own.
var localProperties = map[string]facts.Field{"deprecated": facts.Deprecated, "isReplacedBy": facts.ReplacedBy}

// inverseProperties gives the predicates that state a fact of their object.
var inverseProperties = map[string]facts.Field{
	Namespace + "narrower":      facts.Parent,
	Namespace + "hasTopConcept": facts.Scheme,
	Namespace + "member":        facts.Collection,
	dcterms + "replaces":        facts.ReplacedBy,
}

func localName(iri string) string {
	if name, ok := ownName(iri, ownConcepts); ok {
		return name
	}
	iri = strings.TrimRight(iri, "/#")
	return iri[strings.LastIndexAny(iri, "/#:")+1:]
}

// ownName gives the code or the name that an export made an IRI of, or else the IRI.
func ownName(iri, namespace string) (string, bool) {
	if escaped, ok := strings.CutPrefix(iri, namespace); ok {
		if name, err := url.PathUnescape(escaped); err == nil && name != "" {
			return name, true
		}
	}
	return iri, false
}
