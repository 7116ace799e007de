package bert

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/internal/parallel"
)

// batchTokens bounds one pass. More would share the cost of reading the weights
// further, but their states would not stay in a core's cache.
const batchTokens = 192

// A queue runs no more passes at once than there are cores, which bounds their memory.
// Callers that have to wait share the next pass.
type queue struct {
	idle    chan *workspace
	mu      sync.Mutex
	waiting []*job
}

// A job is one caller's windows, of no more than batchTokens together.
type job struct {
	windows []window
	tokens  int
	layers  int           // how many to run
	done    chan struct{} // closed when the rest is set
	states  []float32
	err     error
}

func newQueue() *queue {
	q := &queue{idle: make(chan *workspace, runtime.GOMAXPROCS(0))}
	for range cap(q.idle) {
		q.idle <- new(workspace)
	}
	return q
}

// do gives the states of a job's tokens. Whoever gets a workspace runs the pass, for
// itself and for others. A job whose ctx ends before that costs nothing.
func (q *queue) do(ctx context.Context, w *weights, j *job) ([]float32, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	j.done = make(chan struct{})
	q.mu.Lock()
	q.waiting = append(q.waiting, j)
	q.mu.Unlock()
	select {
	case <-ctx.Done():
		q.take(j, 0)
		return nil, ctx.Err()
	case s := <-q.idle:
		s.run(w, q.take(j, batchTokens-j.tokens))
		q.idle <- s
	case <-j.done:
	}
	<-j.done
	return j.states, j.err
}

// take removes a job from the queue, with the earliest others of as many layers that
// fit in the room left. It gives none if someone else has taken that job.
func (q *queue) take(own *job, room int) (batch []*job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !slices.Contains(q.waiting, own) {
		return nil
	}
	q.waiting = slices.DeleteFunc(q.waiting, func(j *job) bool {
		if j != own {
			if j.tokens > room || j.layers != own.layers {
				return false
			}
			room -= j.tokens
		}
		batch = append(batch, j)
		return true
	})
	return batch
}

// run finishes each job, even if the pass fails.
func (s *workspace) run(w *weights, batch []*job) {
	if len(batch) == 0 {
		return
	}
	var windows []window
	for _, j := range batch {
		windows = append(windows, j.windows...)
	}
	var states []float32
	err := parallel.Catch(func() error {
		states = s.forward(w, batch[0].layers, windows)
		return nil
	})
	for _, j := range batch {
		if j.err = err; err == nil {
			size := j.tokens * int(w.Width)
			j.states, states = slices.Clone(states[:size]), states[size:]
		}
		close(j.done)
	}
}
