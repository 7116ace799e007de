// Command remake learns the starter's relations afresh from the open corpora.
//
//	go run ./starter/internal/remake --data DIR --holdout BENCH
//
// docs/starter.md lists the corpora. The same files give the same bytes.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/holdout"
)

func main() {
	log.SetFlags(0)
	var holdouts []string
	data := flag.String("data", "", "the data `folder`, as for imichi import --data")
	tables := flag.String("starter", "starter", "the `folder` of the starter's tables, where relations.tsv.gz is written")
	flag.Func("holdout", "a `file` or folder of benchmark sets, whose text is not counted; may be repeated", func(path string) error {
		holdouts = append(holdouts, path)
		return nil
	})
	flag.Parse()
	if *data == "" || len(holdouts) == 0 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := remake(context.Background(), *data, *tables, holdouts); err != nil {
		log.Fatal("remake: ", err)
	}
}

func remake(ctx context.Context, data, tables string, holdouts []string) error {
	held, err := holdout.Read(holdouts...)
	if err != nil {
		return err
	}
	c, err := newCorpora(data, os.DirFS(tables), held)
	if err != nil {
		return err
	}
	if err := c.read(ctx, taggers); err != nil {
		return err
	}
	relations := choose(c.guide.Ontology, join(c.counts), rejectedInReview())
	pooled := len(slices.DeleteFunc(slices.Clone(relations), func(r graph.Relation) bool { return !r.Pooled }))
	log.Printf("%d relations are attested, and %d pooled", len(relations)-pooled, pooled)
	return write(filepath.Join(tables, "relations.tsv.gz"), relations)
}

func write(path string, relations []graph.Relation) error {
	var packed bytes.Buffer
	packer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return err
	}
	if err := errors.Join(learn.Write(packer, relations), packer.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}
