package imichi_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/internal/must"
)

var (
	fencedCode  = regexp.MustCompile("(?ms)^```.*?^```")
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	localLink   = regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)\s]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ +(.*\S)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func prose(page string) string {
	return fencedCode.ReplaceAllString(string(must.Get(os.ReadFile(page))), "")
}

// anchors gives the names that GitHub gives to a page's headings.
func anchors(page string) map[string]bool {
	names := map[string]bool{}
	for _, match := range heading.FindAllStringSubmatch(prose(page), -1) {
		slug := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		name := slug
		for n := 1; names[name]; n++ {
			name = fmt.Sprint(slug, "-", n)
		}
		names[name] = true
	}
	return names
}

func TestLinksInMarkdownLeadSomewhere(t *testing.T) {
	err := filepath.WalkDir(".", func(page string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (page == ".git" || page == "dist") {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(page) != ".md" {
			return err
		}
		for _, link := range localLink.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose(page), ""), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !anchors(target)[anchor] {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
