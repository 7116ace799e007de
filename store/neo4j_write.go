package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/imichi-dev/imichi/kb"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

const (
	// lockTimeout frees the lock of a writer whose host vanished without closing
	// its connection.
	lockTimeout = 30 * time.Minute

	// batchSize is the number of elements that one transaction creates or
	// deletes, unless Neo4j lacks the memory for so many.
	batchSize = 20_000
)

var errNodesMissing = fmt.Errorf("%w: its graph lacks nodes", ErrDamaged)

// A databaseWriter writes in many small transactions, while one more stays open
// to hold the lock. Neo4j rolls that one back when its connection ends, so a
// killed writer holds up nobody. A living writer can lose the lock in the same
// way, so each transaction also checks that no other has come since.
type databaseWriter struct {
	*database
	progress  func(stage string)
	holder    neo4j.SessionWithContext
	token     string
	queued    []statement       // to run in the transaction of the next commit
	unweighed *kb.KnowledgeBase // the version whose weights are left for settle, if any
}

// A statement is Cypher with its parameters.
type statement struct {
	cypher string
	params params
	size   int // in rows, where a caller has to know
}

func (d *database) lock(ctx context.Context, progress func(string)) (writer, error) {
	// Locking needs only the first schema. A later one shuts out the servers of earlier
	// releases, so it waits until a version is drawn: storing a retrained model draws none.
	schema, _, err := d.root(ctx)
	if err == nil && schema == 0 {
		err = d.migrate(ctx, progress)
	}
	if err != nil {
		return nil, err
	}
	w := &databaseWriter{database: d, progress: progress, holder: d.session(ctx), token: rand.Text()}
	acquired := make(chan error)
	go func() { acquired <- d.translate(ctx, w.acquire(ctx)) }()
	select {
	case err = <-acquired:
	case <-time.After(2 * time.Second):
		progress(stageWaiting)
		err = <-acquired
	}
	if err == nil {
		_, err = d.query(ctx, neo4j.AccessModeWrite, `MATCH (root:Imichi) SET root.writer = $token`, params{"token": w.token})
	}
	if err != nil {
		w.unlock()
		return nil, err
	}
	return w, nil
}

func (w *databaseWriter) acquire(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	tx, err := w.holder.BeginTransaction(ctx, neo4j.WithTxTimeout(lockTimeout))
	if err != nil {
		return err
	}
	result, err := tx.Run(ctx, `MERGE (lock:ImichiLock {name: 'writer'}) SET lock.held = true`, nil)
	if err != nil {
		return err
	}
	_, err = result.Consume(ctx)
	return err
}

func (w *databaseWriter) unlock() {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	w.holder.Close(ctx)
}

// write runs one statement in a transaction of its own, unless another writer
// has taken over.
func (w *databaseWriter) write(ctx context.Context, cypher string, p params) error {
	_, err := w.writeBatch(ctx, 1, statement{cypher: cypher, params: p})
	return err
}

// writeBatch is write for statements that handle size elements, and gives the
// counters of the last. After errTooLarge, the caller should try fewer.
func (w *databaseWriter) writeBatch(ctx context.Context, size int, statements ...statement) (counters neo4j.Counters, err error) {
	err = w.transact(ctx, neo4j.AccessModeWrite, func(ctx context.Context, tx neo4j.ManagedTransaction) error {
		// The driver is retrying a commit that was refused. It does not say why, but
		// memory peaks at the commit, and a smaller batch does no harm.
		if counters != nil && size > 1 {
			return errTooLarge
		}
		// Setting a property locks the node, so the token cannot change before we commit.
		result, err := tx.Run(ctx, `MATCH (root:Imichi) SET root.written = datetime() RETURN root.writer`, nil)
		if err != nil {
			return err
		}
		records, err := result.Collect(ctx)
		if err != nil {
			return err
		}
		if len(records) != 1 || records[0].Values[0] != w.token {
			return fmt.Errorf("%w: this writer lost its lock to another; try again", ErrConflict)
		}
		var summary neo4j.ResultSummary
		for _, s := range statements {
			if result, err = tx.Run(ctx, s.cypher, s.params); err != nil {
				return err
			}
			if summary, err = result.Consume(ctx); err != nil {
				return err
			}
		}
		counters = summary.Counters()
		return nil
	})
	return counters, err
}

// create runs a statement that makes one node or relationship for each of n
// rows, a batch at a time. Batch gives the parameters for rows [from, to).
func (w *databaseWriter) create(ctx context.Context, cypher string, n int, batch func(from, to int) params) error {
	for from, size := 0, batchSize; from < n; {
		to := min(from+size, n)
		counters, err := w.writeBatch(ctx, to-from, statement{cypher: cypher, params: batch(from, to)})
		if errors.Is(err, errTooLarge) && to-from > 1 {
			size = (to - from) / 2
			continue
		}
		if err != nil {
			return err
		}
		// A MATCH that finds nothing drops its row without a word.
		if made := counters.NodesCreated() + counters.RelationshipsCreated(); made != to-from {
			return fmt.Errorf("%w: Neo4j created %d elements where %d were sent", errNodesMissing, made, to-from)
		}
		from = to
	}
	return nil
}

// deleteAll repeats a statement that deletes up to $limit elements, until it finds none.
func (w *databaseWriter) deleteAll(ctx context.Context, cypher string, p params, limit int) error {
	for {
		p["limit"] = limit
		counters, err := w.writeBatch(ctx, limit, statement{cypher: cypher, params: p})
		switch {
		case errors.Is(err, errTooLarge) && limit > 1:
			limit /= 2
		case err != nil || !counters.ContainsUpdates():
			return err
		}
	}
}
