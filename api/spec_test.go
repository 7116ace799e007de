package api_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/api/internal/apitest"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
)

// description is the part of OpenAPI that the tests read.
type description struct {
	OpenAPI string
	Paths   map[string]map[string]struct {
		Parameters []struct {
			Name, In string
			Schema   struct {
				Default  any
				Examples []any
			}
		}
		RequestBody struct {
			Content map[string]struct {
				Examples map[string]struct{ Value any }
			}
		}
	}
}

func TestEveryRouteAnswersItsExample(t *testing.T) {
	c := newClient(t, apitest.Starter(t), api.Config{})
	editable, _ := newEditable(t, api.Config{Edit: true})
	spec := as[description](c.get("/openapi.json"))
	equal(t, spec.OpenAPI, "3.1.0")
	manual := string(must.Get(os.ReadFile("../docs/api.md")))
	for path, operations := range spec.Paths {
		testkit.Contains(t, manual, path)
		if post, ok := operations["post"]; ok {
			examples := post.RequestBody.Content["application/json"].Examples
			equal(t, len(examples) > 0, true)
			c := cmp.Or(map[string]client{"/v1/edits": editable}[path], c)
			for _, example := range examples {
				equal(t, strings.Contains(c.post(path, example.Value).want(http.StatusOK).Body.String(), `"error"`), false)
			}
		}
		if _, ok := operations["get"]; !ok {
			continue
		}
		query := url.Values{}
		for _, p := range operations["get"].Parameters {
			for _, example := range p.Schema.Examples {
				if p.In == "path" {
					path = strings.ReplaceAll(path, "{"+p.Name+"}", url.PathEscape(fmt.Sprint(example)))
				} else {
					query.Set(p.Name, fmt.Sprint(example))
				}
			}
		}
		c.get(path + "?" + query.Encode()).want(http.StatusOK)
	}
}

func TestDescribedDefaultsAreTheGraphs(t *testing.T) {
	var want map[string]any
	equal(t, json.Unmarshal(must.Get(json.Marshal(graph.DefaultQuery())), &want), nil)
	got := map[string]any{}
	for _, p := range as[description](newClient(t, small(), api.Config{}).get("/openapi.json")).Paths["/v1/paths"]["get"].Parameters {
		if p.Schema.Default != nil {
			got[p.Name] = p.Schema.Default
		}
	}
	equal(t, got, want)
}

func TestDocsPageNeedsNoOtherServer(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	links := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(c.get("/docs").Body.String(), -1)
	equal(t, len(links), 8)
	for _, link := range links {
		if link[1] != "data:," && link[1] != "./" {
			tag := c.get("/" + link[1]).want(http.StatusOK).Header().Get("ETag")
			c.get("/"+link[1], "If-None-Match", tag).want(http.StatusNotModified)
		}
	}
}

func tool(t *testing.T, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}

func run(t *testing.T, dir string, command ...string) string {
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// The check left out wants every request that fits the schema to be accepted,
// but no schema can say that an offset lies within the text.
func TestSchemathesis(t *testing.T) {
	schemathesis := tool(t, "schemathesis")
	url, _ := serve(t, api.Fixed(apitest.Starter(t)), api.Config{Keys: []string{key}})
	const leftOut = "positive_data_acceptance"
	for _, part := range [][]string{
		{"--exclude-operation-id-regex", "^(disambiguate-batch|paths|similarity)$", "--exclude-checks", leftOut},
		// A batch is answered even if one of its requests does not fit the schema.
		{"--include-operation-id", "disambiguate-batch", "--exclude-checks", leftOut + ",negative_data_rejection"},
		// In other scripts, an end of a path can pass the limit on a URL, which net/http answers.
		{"--include-operation-id-regex", "^(paths|similarity)$", "--exclude-checks", leftOut, "--generation-codec", "ascii"},
	} {
		command := []string{
			schemathesis, "run", url + "/openapi.json", "--header", "Authorization: Bearer " + key,
			"--checks", "all", "--max-examples", "30", "--seed", "1", "--no-color",
		}
		t.Log(run(t, t.TempDir(), append(command, part...)...))
	}
}

// Each block of code in the manual is run. The text block that follows it, if
// any, is part of what it must print.
func TestManualsExamples(t *testing.T) {
	url, _ := serve(t, api.Fixed(apitest.Starter(t)), api.Config{})
	manual := strings.ReplaceAll(string(must.Get(os.ReadFile("../docs/api.md"))), "http://127.0.0.1:8080", url)
	blocks := regexp.MustCompile("(?s)```(sh|js|go)\n(.*?)```\n(?:\n```text\n(.*?)```)?").FindAllStringSubmatch(manual, -1)
	runners := map[string]struct {
		needs, file string
		command     []string
	}{
		"sh": {"curl", "example.sh", []string{"sh", "-e"}},
		"js": {"node", "example.mjs", []string{"node"}},
		"go": {"go", "example.go", []string{"go", "run"}},
	}
	shown := map[string]bool{}
	for _, block := range blocks {
		language, code, output := block[1], block[2], block[3]
		shown[language] = true
		t.Run(language, func(t *testing.T) {
			runner, dir := runners[language], t.TempDir()
			tool(t, runner.needs)
			equal(t, os.WriteFile(filepath.Join(dir, runner.file), []byte(code), 0o600), nil)
			printed := run(t, dir, append(runner.command, runner.file)...)
			testkit.Contains(t, printed, strings.FieldsFunc(output, func(r rune) bool { return r == '…' || r == '\n' })...)
		})
	}
	equal(t, len(shown), len(runners))
}
