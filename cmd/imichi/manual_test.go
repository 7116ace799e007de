package main

import (
	"regexp"
	"slices"
	"testing"

	"github.com/spf13/pflag"
)

const manual, subjectsManual = "../../docs/cli.md", "../../docs/subjects.md"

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
