// Package store keeps the versions of a knowledge base, in a local folder or
// in Neo4j, behind one interface.
//
// A store holds a catalogue, which lists the versions and names the active
// one, and the ontologies and volumes that they use, each once, under its
// digest. A publisher writes what is new and then replaces the catalogue in one
// step, so readers need no lock and never see half of a version. A [Follower]
// keeps the active version in a server's memory.
package store

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// A Store keeps versions of a knowledge base. It is safe for concurrent use,
// by any number of processes: readers never wait, and writers take turns.
//
// Where a method looks up a version, the start of its name is enough, the
// empty string stands for the active version, and [Previous] for the one that
// it replaced.
type Store interface {
	// Active names the version that servers answer from, or fails with [ErrEmpty].
	Active(ctx context.Context) (wsd.Version, error)

	// Versions lists the versions, the latest published first.
	Versions(ctx context.Context) ([]Entry, error)

	// Load reads a version's ontology and edits. The parts of its volumes are fetched and
	// checked each time that they are called, until the store is closed. A model
	// that another release trained is trained again when it is first opened, as
	// a writer if the store allows that, and otherwise in memory.
	Load(ctx context.Context, version wsd.Version) (*kb.KnowledgeBase, error)

	// Publish stores knowledge and makes it active, all or nothing. Base is the version
	// that the caller found active, or empty if the store was; if another has
	// taken its place, Publish fails with [ErrConflict]. What the store holds
	// already is checked, and written again only if it is damaged, unless knowledge
	// differs from base only in its edits. Of a run of such versions the last ten are kept.
	Publish(ctx context.Context, knowledge *kb.KnowledgeBase, base wsd.Version) error

	// Activate checks a stored version, makes it active and gives its full name.
	Activate(ctx context.Context, version wsd.Version) (wsd.Version, error)

	// Prune removes old versions and names them. It spares the active version,
	// the keep others that were active last, and any that was active within
	// [Grace], since a server may still be loading it.
	Prune(ctx context.Context, keep int) ([]wsd.Version, error)

	// Repair restores a damaged catalogue from its copy, checks the active
	// version, and draws its graph in Neo4j afresh. It removes no part.
	Repair(ctx context.Context) error

	// Close waits until the graph in Neo4j has the weights that published edits give, unless
	// Open's context has ended, and releases the store. Bytes that were fetched stay valid.
	// It fails with [ErrDamaged] if a mapped file was damaged meanwhile.
	Close() error

	// String says where the store is, without credentials.
	String() string
}

const (
	// Previous stands for the version that the active one was published over.
	// Activating it is a rollback.
	Previous wsd.Version = "previous"

	// DefaultKeep is the number of old versions worth keeping for a rollback.
	DefaultKeep = 3

	// Grace is how long a version is safe from pruning after it was last active.
	Grace = time.Hour
)

// The errors that callers tell apart, with [errors.Is].
var (
	ErrEmpty          = errors.New("the store is empty")
	ErrUnknownVersion = errors.New("no such version")
	ErrConflict       = errors.New("the store changed meanwhile")
	ErrDamaged        = errors.New("the store is damaged")
	ErrNewerFormat    = errors.New("the store was written by a newer imichi")
	ErrUnavailable    = errors.New("cannot reach Neo4j")
	ErrCredentials    = errors.New("the user name or password was refused by Neo4j")
)

// Options adjust [Open]. The zero value is fine for a folder.
type Options struct {
	// Username and Password log in to Neo4j. The default user is "neo4j".
	// Without a password, no login is tried.
	Username, Password string

	// Database names the Neo4j database. The default is the user's home database.
	Database string

	// MapFiles suits a command that answers and exits, and not a server. It maps a folder's
	// files into memory instead of reading them, until the process ends. A large file is not
	// checked again within an hour, unless it has changed, and Neo4j's large parts are fetched
	// only once. The user's cache folder keeps what that takes.
	// Reading a file that is cut short meanwhile faults: see [debug.SetPanicOnFault].
	MapFiles bool

	// Mend has Publish do what [Store.Repair] does. If nothing is left of the
	// catalogue it begins a new one, and sets the old parts aside. Until then,
	// versions are looked up in what is left.
	Mend bool

	// Progress, if set, hears of each stage of a write, or of training, as it begins.
	Progress func(stage string)
}

// IsURI reports whether [Open] takes a location for Neo4j's: it has a scheme,
// even if a slash is missing, and not a drive letter.
func IsURI(location string) bool { return strings.Index(location, ":/") > 1 }

// isBareAddress reports whether a location is a host and a port, like localhost:7687.
func isBareAddress(location string) bool {
	host, port, _ := net.SplitHostPort(location)
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil && !strings.ContainsAny(host, `/\@`)
}

// Open gives the store at a location: a Neo4j URI, such as bolt://host or
// neo4j+s://host, or else a folder. It neither connects nor creates anything,
// so a server may start before its database. Cancelling ctx ends the fetching
// of parts, as closing the store does.
func Open(ctx context.Context, location string, options Options) (Store, error) {
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	var b backend
	switch {
	case location == "":
		return nil, errors.New("the store must be a folder or a Neo4j URI, but is an empty string")
	case IsURI(location):
		var err error
		if b, err = openDatabase(location, options); err != nil {
			return nil, err
		}
	case isBareAddress(location):
		return nil, fmt.Errorf("%[1]s has no scheme: write bolt://%[1]s for Neo4j, or ./%[1]s for a folder", location)
	default:
		b = newFolder(location, options)
	}
	life, end := context.WithCancel(ctx)
	return &versioned{backend: b, progress: options.Progress, mend: options.Mend, now: time.Now, life: life, end: end}, nil
}
