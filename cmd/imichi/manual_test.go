package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/imichi-dev/imichi/internal/testkit"
)

const manual, subjectsManual = "../../docs/cli.md", "../../docs/subjects.md"

// shape gives a text's lines without their figures and spacing, which shift with the models.
func shape(s string) (lines []string) {
	for line := range strings.Lines(regexp.MustCompile(`[-+]?[\d.]*\d`).ReplaceAllString(s, "#")) {
		if line = strings.Join(strings.Fields(line), " "); line != "" && line != "…" {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestTheManualsExamplesPrintWhatItShows(t *testing.T) {
	for _, page := range []string{manual, subjectsManual} {
		t.Run(filepath.Base(page), func(t *testing.T) { runExamples(t, page) })
	}
}

func runExamples(t *testing.T, page string) {
	blocks := regexp.MustCompile("(?s)```console(.*?)```").FindAllStringSubmatch(read(t, page), -1)
	testkit.Equal(t, "the manual has examples", len(blocks) > 0, true)
	t.Chdir("../../testdata")
	t.Setenv("IMICHI_STORE", t.TempDir())
	for _, block := range blocks {
		for _, example := range strings.Split(block[1], "\n$ imichi ")[1:] {
			command, shown, _ := strings.Cut(example, "\n")
			args := regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(command, -1)
			for i, arg := range args {
				args[i] = strings.Trim(arg, `"`)
			}
			out := imichi(t, "", args...).ends(0).out
			for _, line := range shape(shown) {
				if !slices.Contains(shape(out), line) {
					t.Errorf("imichi %s does not print %q:\n%s", command, line, out)
				}
			}
		}
	}
}

func TestTheManualNamesEveryFlag(t *testing.T) {
	named := regexp.MustCompile(`--[a-z-]+`).FindAllString(read(t, manual), -1)
	for _, cmd := range new(app).rootCommand().Commands() {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !slices.Contains(named, "--"+f.Name) {
				t.Errorf("%s --%s is missing", cmd.Name(), f.Name)
			}
		})
	}
}
