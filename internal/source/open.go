package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"

	"github.com/imichi-dev/imichi/internal/textfile"
)

// Open gives the file's bytes, unpacked if it is compressed, up to [MaxFileSize].
// Its errors, and those of reading, are for [Source.Unreadable].
func (in Input) Open() (io.ReadCloser, error) {
	file, err := in.open()
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Head gives up to n bytes from the start of a file that is not blank, in UTF-8
// if it has a byte order mark. The file must be one that can be opened again.
func (in Input) Head(n int64) ([]byte, error) {
	if info, err := fs.Stat(in.FS, in.Path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is a pipe or a device; save it as a file")
	}
	file, err := in.unpack()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(textfile.Decode(file, nil), n))
	if err == nil && int64(len(head)) < n && len(bytes.TrimSpace(head)) == 0 {
		err = errBlank
	}
	return head, err
}

// An unpacked is an open file, which unpacks as it is read.
type unpacked struct {
	io.Reader
	io.Closer
	size int64 // unpacked; a guess for a small gzipped file
}

// open refuses a file that is over [MaxFileSize] before any of it is held.
func (in Input) open() (*unpacked, error) {
	const usualRatio, greatestRatio = 6, 1032 // of gzip: on tables, and on anything
	file, err := in.unpack()
	switch _, compression := textfile.CutCompression(in.Path); {
	case err != nil:
		return nil, err
	case compression != textfile.Gzip:
	case file.size*greatestRatio <= MaxFileSize:
		file.size *= usualRatio
	default: // only unpacking it tells its size
		size, err := io.Copy(io.Discard, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		if file, err = in.unpack(); err != nil {
			return nil, err
		}
		file.size = size
	}
	if file.size > MaxFileSize {
		return nil, errors.Join(ErrTooLarge, file.Close())
	}
	return file, nil
}

// unpack opens the file, and gives it the size that it has on disk, or that an xz file states.
func (in Input) unpack() (*unpacked, error) {
	file, err := in.FS.Open(in.Path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	var r io.Reader = file
	size := info.Size()
	if size > 0 {
		if r, err = textfile.Unpack(in.Path, file); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	if at, ok := file.(io.ReaderAt); ok {
		if _, compression := textfile.CutCompression(in.Path); compression == textfile.XZ {
			size = statedSize(at, size)
		}
	}
	return &unpacked{&bounded{r, MaxFileSize}, file, size}, nil
}

// statedSize adds up the blocks' sizes in the index that ends an xz file, as far
// as it can be read and a little past [MaxFileSize] at most. The index may lie,
// so it serves only to refuse a file sooner than unpacking would.
func statedSize(file io.ReaderAt, length int64) (size int64) {
	const footerSize, mostRead = 12, 1 << 20
	footer := make([]byte, footerSize) // a checksum, the index's length, flags and "YZ"
	if _, err := file.ReadAt(footer, length-footerSize); err != nil || !bytes.HasSuffix(footer, []byte("YZ")) {
		return 0
	}
	indexSize := 4 * (int64(binary.LittleEndian.Uint32(footer[4:])) + 1)
	data := make([]byte, min(indexSize, mostRead))
	if _, err := file.ReadAt(data, length-footerSize-indexSize); err != nil {
		return 0
	}
	index := bytes.NewReader(data[1:]) // after a zero: the number of blocks, and each one's two sizes
	blocks, err := binary.ReadUvarint(index)
	for ; blocks > 0 && err == nil && size <= MaxFileSize; blocks-- {
		var block uint64
		if _, err = binary.ReadUvarint(index); err == nil {
			block, err = binary.ReadUvarint(index)
		}
		size += int64(min(block, MaxFileSize+1))
	}
	return size
}

// A bounded fails once it has given too many bytes, as a pipe may, which states no size.
type bounded struct {
	io.Reader
	left int64
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if b.left -= int64(n); b.left < 0 {
		return n, ErrTooLarge
	}
	return n, err
}
