package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/wsd"
)

// asProgram is set where the test binary is to be the program, for tests that
// need a process of its own. With "trace" it also says which analysers it ran.
const asProgram = "TEST_BINARY_AS_PROGRAM"

func TestMain(m *testing.M) {
	switch os.Getenv(asProgram) {
	case "":
		os.Exit(runIsolated(m))
	case "trace":
		runtime.MemProfileRate = 16 << 10
		status := run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
		fmt.Fprintln(os.Stderr, "analysed:", analysed())
		os.Exit(status)
	default:
		main()
	}
}

// runIsolated keeps the tests away from the user's own store, cache and settings.
func runIsolated(m *testing.M) int {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "IMICHI_") && !strings.HasPrefix(name, "IMICHI_TEST_") || strings.HasPrefix(name, "NEO4J_") {
			os.Unsetenv(name)
		}
	}
	dir, err := os.MkdirTemp("", "imichi")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if cache, err := exec.Command("go", "env", "GOCACHE").Output(); err == nil { // a guide runs Go, which would compile everything again
		os.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
	}
	os.Setenv("XDG_DATA_HOME", dir)
	os.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	return m.Run()
}

// analysed reports whether any analyser has allocated memory, outside package
// initialisation and the naming of cases, which loads no dictionary.
func analysed() bool {
	runtime.GC()
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, n+100)
	n, _ = runtime.MemProfile(records, true)
	for _, record := range records[:n] {
		var stack string
		for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			stack += frame.Function + " "
		}
		for _, name := range []string{"text/internal/", "kagome"} {
			if strings.Contains(stack, name) && !strings.Contains(stack, "runtime.doInit") && !strings.Contains(stack, ".Case ") {
				return true
			}
		}
	}
	return false
}

func process(t *testing.T, mode string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), asProgram+"="+mode)
	return cmd
}

type result struct {
	t        *testing.T
	status   int
	out, err string
}

// imichi runs the whole program, in this process.
func imichi(t *testing.T, stdin string, args ...string) result {
	var out, err bytes.Buffer
	status := run(t.Context(), args, strings.NewReader(stdin), &out, &err)
	return result{t, status, out.String(), err.String()}
}

// ends checks the exit status, and that the output and the messages have the parts.
func (r result) ends(status int, parts ...string) result {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("the status is %d, want %d:\n%s%s", r.status, status, r.out, r.err)
	}
	for _, part := range parts {
		if !strings.Contains(r.out+r.err, part) {
			r.t.Errorf("%q is missing from:\n%s%s", part, r.out, r.err)
		}
	}
	return r
}

func decode[T any](t *testing.T, s string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(s), &v); err != nil {
		t.Fatalf("%v: %s", err, s)
	}
	return v
}

func tag(t *testing.T, text string, flags ...string) wsd.Answer {
	t.Helper()
	return decode[wsd.Answer](t, imichi(t, text, append([]string{"tag", "--json"}, flags...)...).ends(0).out)
}

func word(t *testing.T, a wsd.Answer, lemma string) wsd.Word {
	t.Helper()
	for _, w := range a.Words {
		if w.Lemma == lemma {
			return w
		}
	}
	t.Fatalf("no word has lemma %s: %+v", lemma, a.Words)
	return wsd.Word{}
}

// riverStore makes a folder with the river fixture the test's store.
func riverStore(t *testing.T) {
	t.Setenv("IMICHI_STORE", filepath.Join(t.TempDir(), "store"))
	imichi(t, "", "import", "../../testdata/river").ends(0, "Published version", "9 concepts")
}

// editedRiver copies the fixture, with texts replaced in one of its files.
func editedRiver(t *testing.T, name string, oldNew ...string) string {
	dir := filepath.Join(t.TempDir(), "river")
	if err := os.CopyFS(dir, os.DirFS("../../testdata/river")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, name), strings.NewReplacer(oldNew...).Replace(read(t, filepath.Join(dir, name))))
	return dir
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestHelpAndPathLoadNoAnalyser(t *testing.T) {
	for _, command := range []string{"path 食べる 먹다", "path eat apple"} { // the first run trains the starter
		imichi(t, "", strings.Fields(command)...).ends(0)
	}
	for command, want := range map[string]bool{"--help": false, "path 0 00": false, "path 食べる 먹다": false, "path eat apple": false, "tag bank": true} {
		out, err := process(t, "trace", strings.Fields(command)...).CombinedOutput()
		if err != nil || !strings.Contains(string(out), fmt.Sprintln("analysed:", want)) {
			t.Errorf("%s: want analysed: %v, got %v\n%s", command, want, err, out)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	riverStore(t)
	for _, c := range []struct {
		command string
		status  int
		message string
	}{
		{"tga", exitUsage, "Did you mean"},
		{"tag --methd svm", exitUsage, "imichi tag --help"},
		{"tag --method best bank", exitUsage, "kang-lex"},
		{"tag --min-confidence 2 bank", exitUsage, "from 0 to 1"},
		{"tag --lexicon nope bank", exitUsage, "--lexicon: there is no such lexicon"},
		{"tag --json --jsonl", exitUsage, "jsonl"},
		{"tag --jsonl requests.jsonl", exitUsage, "standard input"},
		{"tag --encoding klingon", exitUsage, "unknown encoding"},
		{"tag --at ffff bank", exitFailed, "no such version"},
		{"import --store localhost:7687", exitFailed, "write bolt://localhost:7687"},
		{"path 0", exitUsage, "2 arg"},
		{"path 0 florbix", exitFailed, `"florbix": no concept`},
		{"path 0 00 --max-hops 99", exitUsage, "--max-hops: must be"},
		{"import nowhere", exitFailed, "nowhere"},
		{"import --holdout a.txt b.txt", exitUsage, "whether b.txt is to be held out"},
		{"learn --holdout README.md dev.jsonl.gz", exitUsage, "dev.jsonl.gz"},
		{"learn ../../testdata/river.jsonl -o ../../testdata/river.jsonl", exitUsage, "is an input"},
		{"learn corpus.txt --holdout ../../testdata/river.jsonl -o ../../testdata/river.jsonl", exitUsage, "is an input"},
		{"validate", exitUsage, "name a source"},
		{"export out --format pdf", exitUsage, "pdf"},
		{"eval ../../testdata/river.jsonl --by colour", exitUsage, "stage"},
		{"rollback", exitFailed, "none came before"},
		{"serve --addr 0.0.0.0:0", exitUsage, "--open"},
	} {
		t.Run(c.command, func(t *testing.T) {
			testkit.Equal(t, "output", imichi(t, "", strings.Fields(c.command)...).ends(c.status, c.message).out, "")
		})
	}
}

func TestEnvironmentGivesFlagsTheirDefaults(t *testing.T) {
	riverStore(t)
	t.Setenv("IMICHI_VERSION", "1.2") // as a deployment may, for an image's tag
	t.Setenv("IMICHI_OFFSETS", "byte")
	testkit.Equal(t, "from the variable", tag(t, "bank").Offsets, "byte")
	testkit.Equal(t, "from the flag", tag(t, "bank", "--offsets", "utf16").Offsets, "utf16")
	t.Setenv("IMICHI_RELATIONS", "agent, theme")
	imichi(t, "", "path", "30", "00").ends(0, "No path")
	t.Setenv("IMICHI_MAX_HOPS", "many")
	imichi(t, "", "path", "30", "00").ends(exitUsage, "IMICHI_MAX_HOPS")
	imichi(t, "", "--version").ends(0, "imichi version")
}

func TestPathShowsItsArithmetic(t *testing.T) {
	riverStore(t)
	// N is 16. The steps have MI log2(16/6 + 1) and log2(16/4 + 1), and c is log2(16/2 + 1) + 1.
	imichi(t, "", "path", "sit", "water").ends(0, "sit, as a word: 30 sitting", "cost 4.14 = 2.30 + 1.85", "─contains→")
	imichi(t, "", "path", "01", "30", "--direction", "both", "--score", "product").ends(0, "cost 4.24 = 1.85 × 2.30", "←location─")
	imichi(t, "", "path", "앉기", "물", "--json").ends(0, `"relation":"location"`, `"00":"물가"`)
	imichi(t, "", "path", "sit", "bank", "--to-pos", "noun").ends(0, "= cost + 0.00 + ", "bank (bank.2): the land beside a river")
	imichi(t, "", "path", "sit", "bank", "--to-pos", "verb").ends(exitFailed, `"bank": no word of that part of speech`)
}
