package main

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/store"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the HTTP API and the browser pages",
		Long: `Serve the HTTP API and the browser pages.

The server follows the store: it takes up each new version without a restart,
and keeps answering while the store is out of reach.`,
		Example: `  imichi serve
  imichi serve --edit
  imichi serve --addr 0.0.0.0:8080 --open --store bolt://localhost:7687`,
		Args: cobra.NoArgs,
	}
	config, level, format := serverFlags(cmd.Flags()), "info", "text"
	editors := cmd.Flags().StringSlice("editor", nil, "each `name=key` of someone who may publish edits; safer as IMICHI_EDITOR")
	poll := cmd.Flags().Duration("poll", store.DefaultInterval, "how often to ask the store for its active version")
	choiceFlag(cmd, &level, "log-level", "the least that is logged", "debug", "info", "warn", "error")
	choiceFlag(cmd, &format, "log-format", "the form of the log", "text", "json")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config.Logger = a.logger(level, format)
		if cmd.Flags().Changed("api-key") && len(config.Keys) == 0 {
			return misuse("--api-key is empty")
		}
		for _, editor := range *editors {
			name, key, _ := strings.Cut(editor, "=")
			config.Editors = append(config.Editors, api.Editor{Name: strings.TrimSpace(name), Key: key})
		}
		if err := config.Validate(); err != nil {
			return usageError{err}
		}
		paceCollector(serverHeadroom)
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		following := store.FollowerOptions{Interval: *poll, MapModels: true, Logger: config.Logger}
		if a.location == "" { // a store that was named, perhaps by mistake, gets no stand-in
			following.Fallback = starter.KnowledgeBase
		}
		return a.serve(ctx, *config, following)
	}
	return cmd
}

func serverFlags(flags *pflag.FlagSet) *api.Config {
	var c api.Config
	flags.StringVar(&c.Addr, "addr", api.DefaultAddr, "the `host:port` to listen on; beyond loopback it needs --api-key or --open")
	flags.StringSliceVar(&c.Keys, "api-key", nil, "the `keys` of which a request needs one; safer as IMICHI_API_KEY")
	flags.BoolVar(&c.Open, "open", false, "let anyone who reaches the server use it without a key")
	flags.BoolVar(&c.Edit, "edit", false, "let anyone on this machine publish edits; only on loopback")
	flags.StringSliceVar(&c.Hosts, "allow-host", nil, "the `names` that a Host header may have, besides localhost and addresses")
	flags.StringSliceVar(&c.Origins, "cors-origin", nil, "the web `origins` whose scripts may call the API, or *")
	flags.Float64Var(&c.RateLimit, "rate-limit", 0, "requests a second for each key or address (default no limit)")
	flags.IntVar(&c.Burst, "burst", 0, "requests that may come at once (default two seconds' worth)")
	flags.StringSliceVar(&c.TrustedProxies, "trusted-proxy", nil, "the `networks` whose X-Forwarded-For counts")
	flags.IntVar(&c.Workers, "workers", 0, "texts, and searches, worked on at once (default twice the cores)")
	flags.IntVar(&c.Queue, "queue", api.DefaultQueue, "requests that may wait for a worker")
	flags.DurationVar(&c.Timeout, "timeout", api.DefaultTimeout, "the deadline for texts, edits and previews")
	flags.DurationVar(&c.SearchTimeout, "search-timeout", api.DefaultSearchTimeout, "the deadline for paths and lookups")
	flags.DurationVar(&c.ShutdownDelay, "shutdown-delay", 0, "how long to go on serving, not ready, once told to stop")
	flags.DurationVar(&c.ShutdownTimeout, "shutdown-timeout", api.DefaultShutdownTimeout, "how long requests then have to finish")
	return &c
}

func (a *app) logger(level, format string) *slog.Logger {
	var least slog.Level
	_ = least.UnmarshalText([]byte(level)) // the flag allows only valid names
	options := &slog.HandlerOptions{Level: least}
	if format == "json" {
		return slog.New(slog.NewJSONHandler(a.stderr, options))
	}
	return slog.New(slog.NewTextHandler(a.stderr, options))
}

// folderWait is how long the first requests wait for a folder to load, which
// takes moments, and are not refused. Training an outdated model takes minutes,
// and probes must be answered meanwhile.
const folderWait = 10 * time.Second

func (a *app) serve(ctx context.Context, config api.Config, options store.FollowerOptions) error {
	s, err := a.openStore(ctx, store.Options{Progress: func(stage string) { config.Logger.Info("preparing a version", "stage", stage) }})
	if err != nil {
		return err
	}
	defer s.Close()
	listener, err := api.Listen(config)
	switch {
	case errors.Is(err, api.ErrExposed):
		return misuse("%w, with IMICHI_API_KEY or --open", err)
	case errors.Is(err, api.ErrEditExposed):
		return misuse("%w: use IMICHI_EDITOR in place of --edit", err)
	case err != nil:
		return err
	}
	config.Logger.Info("following the store", "store", s.String(), "release", version())
	follower := store.NewFollower(s, options)
	ctx, stop := context.WithCancel(ctx)
	var following sync.WaitGroup
	following.Go(func() { follower.Run(ctx) })
	defer following.Wait()
	defer stop()
	if !store.IsURI(a.location) {
		select {
		case <-follower.Tried():
		case <-time.After(folderWait):
		}
	}
	return api.Serve(ctx, listener, follower, config)
}
