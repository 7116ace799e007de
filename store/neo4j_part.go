package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/imichi-dev/imichi/internal/edit/drawn"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store/internal/mapped"
)

// A part is cut into chunks, each compressed alone, so that neither side holds
// more than a few megabytes of it in one message or transaction.
const (
	chunkSize      = 1 << 20 // bytes, before compression
	chunksPerBatch = 4
)

func (w *databaseWriter) putPart(ctx context.Context, digest string, data []byte) error {
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(min(chunksPerBatch, runtime.GOMAXPROCS(0))))
	if err != nil {
		return err
	}
	defer packer.Close()
	it := item{partItem, keyOf(digest)}
	chunks := slices.Collect(slices.Chunk(data, chunkSize))
	return w.put(ctx, it, params{"digest": digest, "size": len(data), "seal": seal(digest, kb.Digest(data))}, func() error {
		for first := 0; first < len(chunks); first += chunksPerBatch {
			packed := parallel.Map(min(chunksPerBatch, len(chunks)-first), func(i int) []byte { return packer.EncodeAll(chunks[first+i], nil) })
			err := w.putNodes(ctx, chunksOf(it.key), len(packed), func(i int) params { return params{"index": first + i, "data": packed[i]} })
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// A storedPart describes a part whose chunks seem to be there.
type storedPart struct {
	item
	digest, seal string
	chunks, size int
}

func (d *database) findPart(ctx context.Context, digest string) (p storedPart, _ error) {
	p.item, p.digest = item{partItem, keyOf(digest)}, digest
	properties, err := d.properties(ctx, p.item)
	if err != nil {
		return p, err
	}
	if properties != nil {
		records, err := d.query(ctx, neo4j.AccessModeRead, chunksOf(p.key).all()+"RETURN count(n)", params{"key": p.key})
		if err != nil {
			return p, err
		}
		p.chunks, p.size, p.seal = int(drawn.As[int64](records[0].Values[0])), int(drawn.As[int64](properties["size"])), drawn.As[string](properties["seal"])
	}
	// The size is believed only as far as there are chunks to fill it.
	if properties == nil || p.size < 0 || p.size > p.chunks*chunkSize {
		return p, fmt.Errorf("%w: %s is missing or incomplete", ErrDamaged, p.item)
	}
	return p, nil
}

func (d *database) seePart(ctx context.Context, digest string) error {
	_, err := d.findPart(ctx, digest)
	return err
}

func (d *database) part(ctx context.Context, digest string) ([]byte, error) {
	p, err := d.findPart(ctx, digest)
	if err != nil {
		return nil, err
	}
	if d.cache != nil && p.size >= mapped.Large {
		// A cache that cannot be written costs only time.
		if data, err := d.cachedPart(ctx, p); !errors.As(err, new(*fs.PathError)) && !errors.As(err, new(*os.LinkError)) {
			return data, err
		}
	}
	data := bytes.NewBuffer(make([]byte, 0, p.size+8-p.size%8)) // a multiple of 8 bytes is aligned to 8, however small
	if err := d.copyChunks(ctx, p, data); err != nil {
		return nil, err
	}
	return slices.Clip(data.Bytes()), nil
}

// cachedPart maps a part from the cache, and first fetches it there if that lacks a sound copy.
func (d *database) cachedPart(ctx context.Context, p storedPart) ([]byte, error) {
	if data, err := d.cache.part(ctx, p.digest); !errors.Is(err, ErrDamaged) {
		return data, err
	}
	err := mapped.Cache(d.cache.dir).Put(p.digest+partSuffix, func(file io.Writer) error {
		return writePart(file, p.digest, func(w io.Writer) error { return d.copyChunks(ctx, p, w) })
	})
	if err != nil {
		return nil, err
	}
	return d.cache.part(ctx, p.digest)
}

func (d *database) copyPart(ctx context.Context, digest string, w io.Writer) error {
	p, err := d.findPart(ctx, digest)
	if err != nil {
		return err
	}
	return d.copyChunks(ctx, p, w)
}

func (d *database) copyChunks(ctx context.Context, p storedPart, w io.Writer) error {
	unpacker, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return err
	}
	defer unpacker.Close()
	hash, buffer, size := sha256.New(), make([]byte, 0, min(p.size, chunkSize)), 0
	for first := 0; first < p.chunks; first += chunksPerBatch {
		records, err := d.query(ctx, neo4j.AccessModeRead,
			"UNWIND range($first, $last) AS i "+chunksOf(p.key).where("key", "= i")+"WITH n ORDER BY i RETURN n.data",
			params{"key": p.key, "first": first, "last": first + chunksPerBatch - 1})
		if err != nil {
			return err
		}
		for _, r := range records {
			chunk, err := unpacker.DecodeAll(drawn.As[[]byte](r.Values[0]), buffer)
			if err != nil {
				return fmt.Errorf("%w: %s has a bad chunk: %w", ErrDamaged, p.item, err)
			}
			if _, err := io.MultiWriter(hash, w).Write(chunk); err != nil {
				return err
			}
			size += len(chunk)
		}
	}
	if content := hex.EncodeToString(hash.Sum(nil)); size != p.size || content != p.digest && seal(p.digest, content) != p.seal {
		return fmt.Errorf("%w: %s does not match its digest", ErrDamaged, p.item)
	}
	return nil
}

// seal ties a part's content to its name, which for a retrained model is a key
// and not the content's digest.
func seal(name, contentDigest string) string { return kb.Digest([]byte(name + contentDigest)) }
