package main

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// command prepares a program to run without the user's settings for imichi.
func (b *bench) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "IMICHI_") || strings.HasPrefix(variable, "NEO4J_")
	})
	if program != "go" && (program == b.binary || slices.Contains(args, b.binary)) { // nor with the user's default store or cache
		cmd.Env = append(cmd.Env, "XDG_DATA_HOME="+filepath.Join(b.dir, "data"), "XDG_CACHE_HOME="+filepath.Join(b.dir, "cache"))
	}
	return cmd
}

// output runs a program and gives what it prints.
func (b *bench) output(program string, args ...string) string {
	out, err := b.command(program, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s %.200q: %w: %s", filepath.Base(program), args, err, tail(append(out, exit.Stderr...)))
	}
	return string(must(out, err))
}

func tail(log []byte) []byte { return bytes.TrimSpace(log[max(0, len(log)-600):]) }

// imichi runs a command to its end. GNU time reads its peak memory, because
// Linux would count ours in that of a child of our own.
func (b *bench) imichi(args ...string) usage {
	peak := filepath.Join(b.dir, "peak")
	wall := timed(func() { b.output("time", append([]string{"-f", "%M", "-o", peak, b.binary}, args...)...) })
	return usage{wall, fromKiB(string(must(os.ReadFile(peak))))}
}

// typicalRun gives the median usage of a command that changes nothing, after a first run that fills the cache.
func (b *bench) typicalRun(args ...string) usage {
	b.imichi(args...)
	return b.typical(func() usage { return b.imichi(args...) })
}

// pinned prepares imichi to run on the first few cores.
func (b *bench) pinned(cores int, args ...string) *exec.Cmd {
	if cores == runtime.NumCPU() {
		return b.command(b.binary, args...)
	}
	return b.command("taskset", append([]string{"--cpu-list", fmt.Sprint("0-", cores-1), b.binary}, args...)...)
}

func peakMemory(p *os.Process) quantity {
	return fromKiB(procField(fmt.Sprint(p.Pid, "/status"), "VmHWM"))
}

// A daemon is a server that we started.
type daemon struct {
	process *os.Process
	ended   chan struct{}
}

// launch starts a server, and waits until ready returns no error.
func launch(cmd *exec.Cmd, ready func() error) *daemon {
	var log bytes.Buffer
	cmd.Stdout, cmd.Stderr = &log, &log
	check(cmd.Start())
	d := &daemon{cmd.Process, make(chan struct{})}
	go func() {
		defer close(d.ended)
		_ = cmd.Wait() // it ends by being killed
	}()
	giveUp := time.AfterFunc(3*time.Minute, d.stop)
	defer giveUp.Stop()
	for err := ready(); err != nil; err = ready() {
		select {
		case <-d.ended:
			check(fmt.Errorf("%s never became ready: %w: %s", cmd.Args[0], err, tail(log.Bytes())))
		case <-time.After(50 * time.Millisecond):
		}
	}
	return d
}

func (d *daemon) stop() {
	_ = d.process.Kill() // it may have ended already
	<-d.ended
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}
