package api

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/netip"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/imichi-dev/imichi/internal/edit"
)

// The defaults of a [Config].
const (
	DefaultAddr            = "127.0.0.1:8080"
	DefaultTimeout         = 30 * time.Second
	DefaultSearchTimeout   = 10 * time.Second
	DefaultShutdownTimeout = 25 * time.Second
	DefaultQueue           = 512
)

// MinKeyLength is the length of the shortest API key, in bytes.
const MinKeyLength = 16

// A Config adjusts a server. The zero value serves this machine alone.
type Config struct {
	// Addr is where [Listen] listens. Beyond loopback it needs Keys or Open.
	Addr string
	// Keys, if there are any, are the API keys, of which a request needs one.
	Keys []string
	// Open lets anyone who can reach the server use it without a key.
	Open bool
	// Edit lets anyone on this machine publish edits. It needs a loopback Addr, and no keys.
	Edit bool
	// Editors may publish edits, each with a key. Without these or Edit, nobody may.
	Editors []Editor
	// Hosts are the names that a Host header may have, besides localhost and IP
	// addresses. If there are none, a server with Keys or Open takes any name.
	Hosts []string
	// Origins are the web origins whose scripts may call the API; "*" allows all.
	Origins []string

	// RateLimit is how many requests a second each key may make; without a key,
	// each address. 0 sets no limit.
	RateLimit float64
	// Burst is how many may come at once. The default is two seconds' worth.
	Burst int
	// TrustedProxies are the addresses and networks whose X-Forwarded-For counts.
	TrustedProxies []string

	// Workers is how many texts are worked on at once, and how many path
	// searches. The default is twice the number of cores.
	Workers int
	// Queue is how many requests may wait for a worker of each kind.
	Queue int
	// Timeout is the deadline for texts, edits and previews, and SearchTimeout that for paths and lookups.
	Timeout, SearchTimeout time.Duration

	// ShutdownDelay is how long [Serve] goes on serving, but not ready, once it
	// is told to stop. It lets a load balancer notice.
	ShutdownDelay time.Duration
	// ShutdownTimeout is how long requests under way then have to finish.
	ShutdownTimeout time.Duration

	// Logger gets a record for each request, at level Debug if it succeeds.
	// The default is silence.
	Logger *slog.Logger
}

func (c Config) withDefaults() Config {
	c.Addr = cmp.Or(c.Addr, DefaultAddr)
	c.Burst = cmp.Or(c.Burst, int(math.Ceil(min(2*c.RateLimit, math.MaxInt32))))
	c.Workers = cmp.Or(c.Workers, 2*runtime.GOMAXPROCS(0))
	c.Queue = cmp.Or(c.Queue, DefaultQueue)
	c.Timeout = cmp.Or(c.Timeout, DefaultTimeout)
	c.SearchTimeout = cmp.Or(c.SearchTimeout, DefaultSearchTimeout)
	c.ShutdownTimeout = cmp.Or(c.ShutdownTimeout, DefaultShutdownTimeout)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	return c
}

// Validate reports the first setting that cannot work. It never shows a key.
func (c Config) Validate() error {
	switch {
	case !(c.RateLimit >= 0) || c.Burst < 0:
		return errors.New("the rate limit and its burst cannot be negative")
	case min(c.Workers, c.Queue) < 0:
		return errors.New("the number of workers and the length of the queue cannot be negative")
	case min(c.Timeout, c.SearchTimeout, c.ShutdownDelay, c.ShutdownTimeout) < 0:
		return errors.New("a timeout or delay cannot be negative")
	case c.Open && len(c.Keys) > 0:
		return errors.New("a server is either open or has API keys, not both")
	}
	if i := slices.IndexFunc(c.Keys, badKey); i >= 0 {
		return fmt.Errorf("API key %d must be at least %d ASCII characters, with no space", i+1, MinKeyLength)
	}
	if err := c.validateEditors(); err != nil {
		return err
	}
	if i := slices.IndexFunc(c.Origins, badOrigin); i >= 0 {
		return fmt.Errorf("origin %q must be a scheme and a host, as in https://example.org:8443, or *", c.Origins[i])
	}
	if i := slices.IndexFunc(c.Hosts, badHost); i >= 0 {
		return fmt.Errorf("host %q must be a name alone, with no scheme, port or wildcard", c.Hosts[i])
	}
	if i := slices.IndexFunc(c.TrustedProxies, badNetwork); i >= 0 {
		return fmt.Errorf("trusted proxy %q must be an IP address or a network, as in 10.0.0.0/8", c.TrustedProxies[i])
	}
	return nil
}

func (c Config) validateEditors() error {
	if c.Edit && len(c.Keys)+len(c.Editors) > 0 {
		return errors.New("a server that has keys takes edits only with editors' keys, and not from everyone on its machine")
	}
	for i, e := range c.Editors {
		switch {
		case e.Name == "" || edit.CheckName("", e.Name) != nil:
			return fmt.Errorf("editor %d must have a name of one line", i+1)
		case badKey(e.Key):
			return fmt.Errorf("the key of editor %d must be at least %d ASCII characters, with no space", i+1, MinKeyLength)
		case slices.Contains(c.Keys, e.Key) || slices.Contains(keysOf(c.Editors[:i]), e.Key):
			return fmt.Errorf("the key of editor %d must differ from every other key", i+1)
		}
	}
	return nil
}

func badKey(key string) bool {
	return len(key) < MinKeyLength || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' })
}

func badOrigin(origin string) bool {
	u, err := url.Parse(origin)
	return origin != "*" && (err != nil || badHost(u.Hostname()) && badNetwork(u.Hostname()) ||
		!sameOrigin(origin, u.Scheme+"://"+u.Host))
}

// sameOrigin compares an origin as a person writes it with one as a browser sends it.
func sameOrigin(written, sent string) bool {
	return strings.EqualFold(strings.TrimSuffix(written, "/"), sent)
}

func badHost(host string) bool { return host == "" || strings.ContainsAny(host, ":/* ") }

func badNetwork(s string) bool {
	_, notAddr := netip.ParseAddr(s)
	_, notPrefix := netip.ParsePrefix(s)
	return notAddr != nil && notPrefix != nil
}
