package mapped

import (
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/edsrzf/mmap-go"

	"github.com/imichi-dev/imichi/internal/derived"
)

// A Copy is bytes in a mapped file that has no name. So no other process can alter
// them or take them away, and they leave the disk when this one ends, however it does.
type Copy struct{ mapping mmap.MMap }

// NewCopy maps what fill writes, in a folder, or with the empty one among the temporary files.
// It fails where an open file cannot be removed, as on Windows.
func NewCopy(in derived.Folder, fill func(io.Writer) error) (*Copy, error) {
	if in != "" && os.MkdirAll(string(in), 0o700) != nil {
		in = ""
	}
	file, err := os.CreateTemp(string(in), "imichi-copy-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	defer file.Close()
	if err := fill(inPieces{file}); err != nil {
		return nil, err
	}
	mapping, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	readSparingly(mapping)
	return &Copy{mapping}, nil
}

// Bytes gives the content, which starts on a page.
func (c *Copy) Bytes() []byte { return c.mapping }

// Release gives the memory back at once. The bytes can still be read for a while, and then they go too.
func (c *Copy) Release(after time.Duration) {
	evict(c.mapping)
	time.AfterFunc(after, func() { _ = c.mapping.Unmap() }) // at worst they stay until the process ends
}

// pieceSize is how many bytes are written at a time. Linux keeps those of one write
// together, up to 2 MB, and makes all of them resident when one is read.
const pieceSize = 64 << 10

type inPieces struct{ io.Writer }

func (w inPieces) Write(data []byte) (written int, _ error) {
	for piece := range slices.Chunk(data, pieceSize) {
		n, err := w.Writer.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
