//go:build unix

package main

import (
	"bufio"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
)

const repository = "../.."

var (
	consoleBlock = regexp.MustCompile("(?s)```console(\n.*?)```")
	// A command goes on after a line that ends in a backslash or a pipe.
	commandThenOutput = regexp.MustCompile(`(?s)^(.*?[^\\|])(?:\n(.*))?$`)
	excerptOfFile     = regexp.MustCompile("(?s)```\\w+ (testdata/\\S+)\n(.*?)```")
	localAddress      = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	localLink         = regexp.MustCompile(`<(http://127\.0\.0\.1:[^>]+)>`)
	serves            = regexp.MustCompile(`\bserve\b`)
	// Scores and shares shift with the models, and times with the clock.
	unsteadyFigure = regexp.MustCompile(`\d{4}-\d\d-\d\d [\d:]+|[-+]?\b\d+\.\d+\b|\d+%`)
)

func TestTheManualsExamplesPrintWhatItShows(t *testing.T) {
	for _, page := range []string{manual, subjectsManual} {
		t.Run(filepath.Base(page), func(t *testing.T) { follow(t, page, filepath.Join(repository, "testdata")) })
	}
}

func TestTheGuidesWorkAsTheySay(t *testing.T) {
	guides := must.Get(filepath.Glob(filepath.Join(repository, "docs/guides/*.md")))
	testkit.Equal(t, "there are guides", len(guides) > 0, true)
	for _, guide := range guides {
		t.Run(filepath.Base(guide), func(t *testing.T) {
			for _, excerpt := range excerptOfFile.FindAllStringSubmatch(read(t, guide), -1) {
				testkit.Contains(t, squeeze(read(t, filepath.Join(repository, excerpt[1]))), squeeze(excerpt[2]))
			}
			follow(t, guide, repository)
		})
	}
}

// follow gives the commands of a page's console blocks to a shell in dir, and checks
// that each prints what the page shows. Then it opens the page's links to its servers.
func follow(t *testing.T, path, dir string) {
	page := isolate(t, read(t, path))
	blocks := consoleBlock.FindAllStringSubmatch(page, -1)
	testkit.Equal(t, "the page has examples", len(blocks) > 0, true)
	for _, block := range blocks {
		for _, example := range strings.Split(block[1], "\n$ ")[1:] {
			parts := commandThenOutput.FindStringSubmatch(example)
			runExample(t, dir, parts[1], parts[2])
		}
	}
	for _, link := range localLink.FindAllStringSubmatch(page, -1) {
		status, _ := call(t, link[1], "")
		testkit.Equal(t, link[1], status, http.StatusOK)
	}
}

// isolate makes this binary the shell's imichi, and gives the page with a folder of
// the test's for /tmp, and free ports for its own.
func isolate(t *testing.T, page string) string {
	dir := t.TempDir()
	if err := os.Symlink(must.Get(os.Executable()), filepath.Join(dir, "imichi")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv(asProgram, "plain")

	free := map[string]string{}
	page = localAddress.ReplaceAllStringFunc(page, func(address string) string {
		if free[address] == "" {
			listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
			defer listener.Close()
			free[address] = listener.Addr().String()
		}
		return free[address]
	})
	t.Setenv("IMICHI_ADDR", free[api.DefaultAddr])
	return strings.ReplaceAll(page, "/tmp/", dir+"/")
}

func runExample(t *testing.T, dir, command, shown string) {
	program, rest, _ := strings.Cut(command, " ")
	if program == "export" {
		name, value, _ := strings.Cut(rest, "=")
		t.Setenv(name, value)
		return
	}
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not on PATH", program)
	}
	shell := exec.Command("sh", "-c", command)
	shell.Dir = dir
	var printed string
	if serves.MatchString(command) {
		printed = startServer(t, shell, shown)
	} else {
		out, err := shell.CombinedOutput()
		if printed = string(out); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, printed)
		}
	}
	if missing := firstMissing(printed, shown); missing != "" {
		t.Fatalf("%s does not print %q:\n%s", command, missing, printed)
	}
}

// startServer gives what a command prints until that is all that the page shows,
// and leaves it running until the test ends.
func startServer(t *testing.T, shell *exec.Cmd, shown string) (printed string) {
	output := must.Get(shell.StdoutPipe())
	shell.Stderr = shell.Stdout
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that its children can be ended with it
	if err := shell.Start(); err != nil {
		t.Fatal(err)
	}
	kill := func() { _ = syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	t.Cleanup(func() {
		kill()
		_ = shell.Wait() // it fails, having been killed
	})
	defer time.AfterFunc(2*time.Minute, kill).Stop()
	for lines := bufio.NewScanner(output); firstMissing(printed, shown) != "" && lines.Scan(); {
		printed += lines.Text() + "\n"
	}
	return printed
}

// firstMissing gives the first part of the shown output that was not printed in its
// turn. Parts end at a line's end or an ellipsis, where a page may leave anything out.
func firstMissing(printed, shown string) string {
	steady := func(s string) string { return unsteadyFigure.ReplaceAllString(squeeze(s), "#") }
	rest := steady(printed)
	for part := range strings.FieldsFuncSeq(shown, func(r rune) bool { return r == '\n' || r == '…' }) {
		var found bool
		if _, rest, found = strings.Cut(rest, steady(part)); !found {
			return part
		}
	}
	return ""
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }
