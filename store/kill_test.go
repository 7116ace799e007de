package store

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// A doomedPublish is the job of a child process: to publish the version in one
// folder to another store, and be killed as the given stage begins.
type doomedPublish struct {
	From, To           string
	Username, Password string
	Base               wsd.Version
	Stage              int
}

const jobVariable = "IMICHI_TEST_DOOMED_PUBLISH"

func TestMain(m *testing.M) {
	if encoded := os.Getenv(jobVariable); encoded != "" {
		var job doomedPublish
		if err := json.Unmarshal([]byte(encoded), &job); err != nil {
			log.Fatal(err)
		}
		if err := job.run(context.Background()); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

func (job doomedPublish) run(ctx context.Context) error {
	from, err := Open(ctx, job.From, Options{})
	if err != nil {
		return err
	}
	knowledge, err := from.Load(ctx, "")
	if err != nil {
		return err
	}
	to, err := Open(ctx, job.To, Options{Username: job.Username, Password: job.Password, Progress: func(stage string) {
		if stage == stageWaiting {
			return
		}
		if job.Stage--; job.Stage < 0 {
			fmt.Print("killed at ", stage)
			self, _ := os.FindProcess(os.Getpid())
			log.Fatal(self.Kill())
		}
	}})
	if err != nil {
		return err
	}
	return to.Publish(ctx, knowledge, job.Base)
}

func testKilled(t *testing.T, site site) {
	killAtEachStage(t, site, edition(t, 1, "a society"), edition(t, 2, "a stick"), 4)
}

func testKilledWhileEditing(t *testing.T, site site) {
	old := edited(t, edition(t, 1, "a society"), renameShore, addPier)
	killAtEachStage(t, site, old, edited(t, old, `{"op": "merge", "concept": "00", "into": "7"}`, glossBank), 2)
}

// killAtEachStage has next published over old, by a process that passes at least so many stages.
func killAtEachStage(t *testing.T, site site, old, next *kb.KnowledgeBase, stages int) {
	s := site.open(t, nil)
	job := doomedPublish{From: t.TempDir(), To: site.location, Username: site.options.Username, Password: site.options.Password, Base: old.Version}
	publish(t, folderSite(t, job.From).open(t, nil), next)
	publish(t, s, old, next)
	clean := site.census()

	for ; ; job.Stage++ {
		must.Get(s.Activate(t.Context(), old.Version))
		afterGrace(s)
		must.Get(s.Prune(t.Context(), 0))

		child := exec.Command(must.Get(os.Executable()))
		child.Env = append(os.Environ(), jobVariable+"="+string(must.Get(json.Marshal(job))))
		output, err := child.CombinedOutput()
		if err == nil { // it outlived every stage
			break
		}
		if !strings.HasPrefix(string(output), "killed at") {
			t.Fatalf("%v: %s", err, output)
		}
		t.Logf("%s", output)
		wantActive(t, s, old)
		wantVersions(t, s, old)

		publish(t, s, next)
		wantActive(t, s, next)
		if after := site.census(); after != clean {
			t.Fatalf("a rerun left\n%s\nwant\n%s", after, clean)
		}
	}
	wantActive(t, s, next)
	if job.Stage < stages {
		t.Errorf("there were only %d stages to kill", job.Stage)
	}
}
