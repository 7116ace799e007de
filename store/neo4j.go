package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/notifications"

	"github.com/imichi-dev/imichi/internal/derived"
)

// Every call to the driver has a deadline, because without one it ignores
// cancellation, and Neo4j sets no limit of its own.
const (
	connectTimeout     = 10 * time.Second
	retryTime          = 15 * time.Second // long enough for a cluster to elect a leader
	transactionTimeout = 5 * time.Minute
)

// A database is a backend in Neo4j. This file holds the connection to it, and its errors.
type database struct {
	address   string
	name      string
	driver    neo4j.DriverWithContext
	cache     *folder     // keeps large parts for later runs; nil if there is none
	reachable atomic.Bool // at the last attempt
	// bookmarks make each transaction see all that earlier ones saw or wrote,
	// whichever member of a cluster runs it.
	bookmarks atomic.Pointer[neo4j.BookmarkManager]
}

type params = map[string]any

func openDatabase(uri string, options Options) (*database, error) {
	// No message repeats the URI until it is known to hold no password.
	if strings.Contains(uri, "@") {
		return nil, errors.New("the Neo4j URI must not hold credentials: set NEO4J_USERNAME and NEO4J_PASSWORD instead")
	}
	schemes := []string{"bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc"}
	u, err := url.Parse(uri)
	if err != nil || !slices.Contains(schemes, u.Scheme) || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" {
		return nil, fmt.Errorf("a Neo4j URI is SCHEME://HOST[:PORT], where SCHEME is one of %s", strings.Join(schemes, ", "))
	}
	auth := neo4j.NoAuth()
	if options.Password != "" {
		auth = neo4j.BasicAuth(cmp.Or(options.Username, "neo4j"), options.Password, "")
	}
	driver, err := neo4j.NewDriverWithContext(uri, auth, func(c *config.Config) {
		c.UserAgent = "imichi"
		c.TelemetryDisabled = true
		c.NotificationsMinSeverity = notifications.DisabledLevel
		c.MaxTransactionRetryTime = retryTime
		c.ConnectionLivenessCheckTimeout = 30 * time.Second // load balancers drop idle connections
		c.ReadBufferSize = 64 << 10
	})
	if err != nil {
		return nil, err
	}
	d := &database{address: u.Scheme + "://" + u.Host, name: options.Database, driver: driver}
	if dir := derived.InUserCache("parts"); options.MapFiles && dir != "" {
		d.cache = newFolder(string(dir), options)
	}
	d.resetBookmarks()
	return d, nil
}

func (d *database) resetBookmarks() {
	manager := neo4j.NewBookmarkManager(neo4j.BookmarkManagerConfig{})
	d.bookmarks.Store(&manager)
}

func (d *database) String() string { return d.address }
func (d *database) remote() bool   { return true }

func (d *database) close() error {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	err := d.driver.Close(ctx)
	if d.cache != nil {
		err = errors.Join(err, d.cache.close())
	}
	return err
}

func (d *database) session(ctx context.Context) neo4j.SessionWithContext {
	return d.driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: d.name, BookmarkManager: *d.bookmarks.Load()})
}

// transact runs work in one transaction, and again after a passing failure. So
// work must be repeatable, and must return the driver's errors unwrapped, or
// the driver does not know them.
func (d *database) transact(ctx context.Context, mode neo4j.AccessMode, work func(context.Context, neo4j.ManagedTransaction) error) error {
	if err := d.reach(ctx); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, transactionTimeout)
	defer cancel()
	session := d.session(limited)
	defer session.Close(limited)
	execute := session.ExecuteWrite
	if mode == neo4j.AccessModeRead {
		execute = session.ExecuteRead
	}
	_, err := execute(limited, func(tx neo4j.ManagedTransaction) (any, error) {
		err := work(limited, tx)
		if isOutOfMemory(err) { // Neo4j calls it transient, but the same work would fail again
			return nil, errTooLarge
		}
		return nil, err
	}, neo4j.WithTxTimeout(transactionTimeout))
	return d.translate(ctx, err)
}

// reach fails at once where Neo4j is down or the URI is wrong. Only a database
// that has been answering is worth the time of the retries.
func (d *database) reach(ctx context.Context) error {
	if d.reachable.Load() {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	// The driver's VerifyConnectivity would ask for the user's home database, not ours.
	session := d.driver.NewSession(limited, neo4j.SessionConfig{DatabaseName: d.name, AccessMode: neo4j.AccessModeRead})
	defer session.Close(limited)
	result, err := session.Run(limited, "RETURN 1", nil)
	if err == nil {
		_, err = result.Consume(limited)
	}
	d.reachable.Store(err == nil)
	return d.translate(ctx, err)
}

// query gives all the records of one statement.
func (d *database) query(ctx context.Context, mode neo4j.AccessMode, cypher string, p params) (records []*neo4j.Record, err error) {
	err = d.transact(ctx, mode, func(ctx context.Context, tx neo4j.ManagedTransaction) error {
		result, err := tx.Run(ctx, cypher, p)
		if err != nil {
			return err
		}
		records, err = result.Collect(ctx)
		return err
	})
	return records, err
}

var errTooLarge = errors.New("a transaction ran out of memory: raise Neo4j's heap, or db.memory.transaction.max")

// translate turns the driver's errors into ours. Ctx is the caller's own, so
// that its end is told apart from that of our time limits.
func (d *database) translate(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err() // the driver's error does not wrap it
	}
	var limit *neo4j.TransactionExecutionLimit
	if errors.As(err, &limit) && len(limit.Errors) > 0 {
		err = limit.Errors[len(limit.Errors)-1]
	}
	var connectivity *neo4j.ConnectivityError
	switch code := codeOf(err); {
	case code == "Neo.ClientError.Security.Unauthorized", code == "Neo.ClientError.Security.AuthenticationRateLimit":
		d.reachable.Store(false)
		return fmt.Errorf("%w: check NEO4J_USERNAME and NEO4J_PASSWORD", ErrCredentials)
	case code == "Neo.ClientError.Security.CredentialsExpired":
		return fmt.Errorf("%w: the password must be changed before it is used", ErrCredentials)
	case code == "Neo.ClientError.Database.DatabaseNotFound":
		return fmt.Errorf("%w: check NEO4J_DATABASE", err)
	case isOutOfMemory(err):
		return errTooLarge
	case strings.Contains(code, "Bookmark"):
		// The database was restored or replaced, and may never reach the state that we saw.
		d.resetBookmarks()
		return fmt.Errorf("%w: it is behind the state last seen: %w", ErrUnavailable, err)
	case errors.As(err, &connectivity):
		err = connectivity.Inner
	case code != "" && !neo4j.IsRetryable(err), code == "" && limit == nil && !errors.Is(err, context.DeadlineExceeded):
		return err
	}
	d.reachable.Store(false)
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// codeOf gives Neo4j's status code, or "" if the error is not the server's.
func codeOf(err error) string {
	if failure, ok := errors.AsType[*neo4j.Neo4jError](err); ok {
		return failure.Code
	}
	return ""
}

func isOutOfMemory(err error) bool {
	code := codeOf(err)
	return code == "Neo.TransientError.General.MemoryPoolOutOfMemoryError" ||
		code == "Neo.TransientError.General.TransactionMemoryLimit" ||
		code == "Neo.ClientError.General.TransactionOutOfMemoryError"
}
