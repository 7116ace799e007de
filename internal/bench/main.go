// Command bench measures imichi beside its peers and against its budgets, and
// prints the figures as Markdown. It runs on Linux, from a checkout:
//
//	go run ./internal/bench -data DIR -store DIR -neo4j DIR
//
// README.md says how each figure is taken.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

const module = "github.com/imichi-dev/imichi"

// rows are the groups of measurements, in the order in which they run.
var rows = []struct {
	name    string
	measure func(*bench)
}{
	{"paths", (*bench).paths},
	{"words", (*bench).words},
	{"subjects", (*bench).subjects},
	{"encoder", (*bench).encoder},
	{"cores", (*bench).cores},
	{"svm", (*bench).svm},
	{"load", (*bench).load},
	{"start", (*bench).start},
	{"servers", (*bench).servers},
	{"features", (*bench).features},
	{"edits", (*bench).edits},
	{"growth", (*bench).growth},
	{"rdf", (*bench).readRDF},
	{"thesaurus", (*bench).thesaurus},
	{"import", (*bench).importPacks},
}

// A bench is one run.
type bench struct {
	report
	ctx context.Context

	data, store              string // folders
	jars, apoc, onnx, python string // the peers
	quick                    bool

	dir    string // scratch space
	binary string // imichi
	copied []copied
	shared *database // has one of those
}

func main() {
	log.SetFlags(log.Ltime)
	var b bench
	flag.StringVar(&b.data, "data", os.Getenv("IMICHI_DATA"), "the data `folder`, as for imichi import (required)")
	flag.StringVar(&b.store, "store", "", "a `folder` store that has the packs; it is only read (default: the starter)")
	flag.StringVar(&b.jars, "neo4j", "", "the `folder` of Neo4j's jars")
	flag.StringVar(&b.apoc, "apoc", "", "apoc-core's `jar`")
	flag.StringVar(&b.onnx, "onnx", "", "a `folder` with the English encoder's model_quantized.onnx and tokenizer.json")
	flag.StringVar(&b.python, "python", "python3", "a `Python` that has the peers that README.md lists")
	flag.BoolVar(&b.quick, "quick", false, "use tiny inputs and times, to check the set-up")
	names := flag.String("rows", "paths,words,subjects,encoder,cores,svm,load,start,servers,features,edits,growth,rdf", "the `rows` to run; there are also import and thesaurus")
	flag.Parse()
	if b.data == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(strings.Split(*names, ",")); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(names []string) (err error) {
	known := map[string]bool{}
	for _, row := range rows {
		known[row.name] = true
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !known[name] }); i >= 0 {
		return fmt.Errorf("there is no row %q", names[i])
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b.ctx = ctx
	if b.dir, err = os.MkdirTemp("", "imichi-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	defer b.dropCopies()
	if err := try(b.prepare); err != nil {
		return err
	}

	began := time.Now()
	for _, row := range rows {
		if !slices.Contains(names, row.name) || ctx.Err() != nil {
			continue
		}
		log.Println("==", row.name)
		if failed := try(func() { row.measure(b) }); failed != nil {
			b.omit(row.name, "failed: "+failed.Error())
			err = errors.Join(err, fmt.Errorf("%s: %w", row.name, failed))
		}
		debug.FreeOSMemory()
	}
	fmt.Printf("%s. The run took %s.\n", machine(), time.Since(began).Round(time.Second))
	if b.quick {
		fmt.Println("It was a quick one, so its figures mean nothing.")
	}
	b.print(os.Stdout)
	return errors.Join(err, ctx.Err())
}

func (b *bench) prepare() {
	log.Println("building imichi")
	b.binary = filepath.Join(b.dir, "imichi")
	b.output("go", "build", "-o", b.binary, module+"/cmd/imichi")
	if b.store == "" {
		b.store = b.tempDir()
		b.output(b.binary, "import", "--store", b.store)
	}
	must(os.Stat(b.data))
	b.knowledgeBase()
}

func (b *bench) tempDir() string { return must(os.MkdirTemp(b.dir, "")) }

// scaled gives a size or a time, which a quick run cuts to a twentieth.
func scaled[T int | time.Duration](b *bench, full T) T {
	if b.quick {
		return max(full/20, 1)
	}
	return full
}

// A failure is the panic that ends a row, as Fatal ends a test.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// try calls f, and gives the error that [check] ended it with.
func try(f func()) (err error) {
	defer func() {
		if p := recover(); p != nil {
			failed, ok := p.(failure)
			if !ok {
				panic(p)
			}
			err = failed.error
		}
	}()
	f()
	return nil
}
