package api

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// How long a client may take, so that slow ones cannot keep connections for ever.
const (
	headerTimeout = 10 * time.Second
	readTimeout   = 30 * time.Second // for the whole request
	writeTimeout  = 30 * time.Second // for the answer, on top of the time to read and to work
	idleTimeout   = 2 * time.Minute
)

// ErrExposed reports an address beyond loopback with neither [Config.Keys] nor [Config.Open].
var ErrExposed = errors.New("other machines can reach this address: set API keys, or declare the server open")

// ErrEditExposed reports an address beyond loopback with [Config.Edit].
var ErrEditExposed = errors.New("other machines can reach this address, so edits need editors' keys")

// Listen validates config and opens its address.
func Listen(config Config) (net.Listener, error) {
	addr, err := net.ResolveTCPAddr("tcp", config.withDefaults().Addr)
	if err != nil {
		return nil, fmt.Errorf("the address must be a host and a port, as in %s: %w", DefaultAddr, err)
	}
	if err := config.permits(addr); err != nil {
		return nil, err
	}
	return net.Listen("tcp", addr.String())
}

func (c Config) permits(addr net.Addr) error {
	tcp, ok := addr.(*net.TCPAddr)
	switch exposed := ok && !tcp.IP.IsLoopback(); {
	case exposed && c.Edit:
		return fmt.Errorf("%s: %w", addr, ErrEditExposed)
	case exposed && len(c.Keys) == 0 && !c.Open:
		return fmt.Errorf("%s: %w", addr, ErrExposed)
	}
	return c.Validate()
}

// Serve answers on the listener until ctx is done. Then it reports itself not
// ready, stops accepting after [Config.ShutdownDelay], and lets the requests
// under way finish. It returns nil if they all did. It closes the listener.
func Serve(ctx context.Context, listener net.Listener, source Source, config Config) error {
	defer listener.Close()
	if err := config.permits(listener.Addr()); err != nil {
		return err
	}
	s := newServer(source, config)
	web := &http.Server{
		Handler: s, MaxHeaderBytes: MaxHeaderBytes, ErrorLog: slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, IdleTimeout: idleTimeout,
		WriteTimeout: readTimeout + max(s.Timeout, s.SearchTimeout) + writeTimeout,
	}
	defer web.Close()
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	s.Logger.Info("listening", "url", "http://"+listener.Addr().String(), "keys", len(s.Keys), "edit", s.Edit, "editors", len(s.Editors))
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	s.Logger.Info("shutting down")
	s.draining.Store(true)
	time.Sleep(s.ShutdownDelay)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.ShutdownTimeout)
	defer cancel()
	if err := web.Shutdown(grace); err != nil {
		return fmt.Errorf("requests were still under way after %s: %w", s.ShutdownTimeout, err)
	}
	return nil
}
