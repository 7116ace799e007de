// Imichi tells which sense each word of a Japanese, Korean or English text has,
// and finds least-weight paths in an ontology. docs/cli.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/internal/console"
)

// release is set by the release script. Otherwise Go's record of the build stands in.
var release string

// The exit statuses, besides 0.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// An app is one run of the program.
type app struct {
	args     []string
	in       io.Reader
	out, err *console.Printer
	stderr   io.Writer // unbuffered, for logs
	location string    // of the store; empty for the default
	started  bool      // the command line was understood
}

// run is the whole program, and gives its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{args: args, in: stdin, out: console.New(stdout), err: console.New(stderr), stderr: stderr}
	defer a.err.Flush()
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(a.err)
	cmd, err := root.ExecuteContextC(ctx)
	if flushErr := a.out.Flush(); err == nil {
		err = flushErr
	}
	if err == nil {
		return 0
	}
	a.err.Fail(err)
	if _, misused := errors.AsType[usageError](err); misused || !a.started {
		a.err.Say("See '%s --help'.", cmd.CommandPath())
		return exitUsage
	}
	if errors.Is(err, errInterrupted) {
		return exitInterrupted
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "imichi",
		Short: "Word senses for Japanese, Korean and English, with the reasons",
		Long: `imichi tells which sense each word of a Japanese, Korean or English text has,
and shows why. Until you import something, it answers from a built-in starter.`,
		Example: `  imichi tag --explain "용기에 물을 담았다."
  imichi path eat bread
  imichi import --pack ko-krdict
  imichi serve`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(cmd.ValidateFlagGroups(), applyEnvironment(cmd)); err != nil {
				return err
			}
			a.started = true
			return nil
		},
	}
	root.SetUsageTemplate(root.UsageTemplate() + `
Every flag has an environment variable: --log-level is IMICHI_LOG_LEVEL.
Neo4j's login comes from NEO4J_USERNAME and NEO4J_PASSWORD.
`)
	a.storeFlags(root.PersistentFlags())
	root.AddGroup(&cobra.Group{ID: "ask", Title: "Ask:"}, &cobra.Group{ID: "keep", Title: "Keep a knowledge base:"})
	group := func(id string, commands ...*cobra.Command) {
		for _, cmd := range commands {
			cmd.GroupID = id
			root.AddCommand(cmd)
		}
	}
	group("ask", a.tagCommand(), a.subjectsCommand(), a.pathCommand(), a.serveCommand(), a.evalCommand())
	group("keep", a.importCommand(), a.editCommand(), a.editsCommand(), a.validateCommand(), a.diffCommand(), a.exportCommand(), a.learnCommand(), a.layersCommand(), a.versionsCommand(), a.rollbackCommand())
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}

// A usageError is a fault in the command line that is found only once the command
// runs. It exits with exitUsage, as the faults that cobra finds do.
type usageError struct{ error }

func misuse(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

var errInterrupted = errors.New("interrupted")

// untilSignal gives a context that Ctrl-C or SIGTERM cancels. A second signal
// ends the process at once.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// interruptible wraps a command that must tidy up after Ctrl-C: the signal cancels
// its context instead of ending the process.
func interruptible(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		err := work(ctx, args)
		if err != nil && ctx.Err() != nil {
			return errInterrupted
		}
		return err
	}
}
