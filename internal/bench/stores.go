package main

// A copied is a copy of the store, which rows may change.
type copied struct{ kind, location string }

// copies gives the store's packs as a folder and, if there is one, in Neo4j. Filling that
// takes minutes, so the rows share them until [bench.dropCopies].
func (b *bench) copies(work string) []copied {
	inNeo4j := b.hasNeo4j(work + " in Neo4j")
	if b.copied != nil {
		return b.copied
	}
	knowledge := b.knowledgeBase()
	all := []copied{{"a folder", b.tempDir()}}
	if inNeo4j {
		b.dropCopies()
		b.shared = b.startNeo4j()
		all = append(all, copied{"Neo4j", b.shared.uri})
	}
	for _, c := range all {
		b.publish(c.location, knowledge.Ontology, lexicons(knowledge)...)
	}
	b.copied = all
	return all
}

func (b *bench) dropCopies() {
	if b.shared != nil {
		b.shared.close()
	}
	b.copied, b.shared = nil, nil
}
