// Package mapped maps large files into memory, so that a process holds only the
// pages that it reads, and sees to it that what is mapped has been checked.
package mapped

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/edsrzf/mmap-go"

	"github.com/imichi-dev/imichi/internal/derived"
)

// A Check reads all of a file's content, which has a size, and fails if that is damaged.
type Check func(content io.Reader, size int64) error

// Files maps files where they lie. It is safe for concurrent use.
type Files struct {
	// Receipts is where passed checks are noted, so that the next process need not repeat them.
	Receipts derived.Folder

	mu   sync.Mutex
	open []openFile
}

type openFile struct {
	*os.File
	mapped os.FileInfo // the file as it was then
	check  Check
}

// Map gives the bytes of a file that passes a check, or has a receipt for it. They
// last as long as the process. The check must fail for an empty file.
func (f *Files) Map(path string, check Check) (data []byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil {
		err = checkOnce(f.Receipts, file, func() error { return check(file, info.Size()) })
	}
	if err == nil {
		data, err = mmap.MapRegion(file, int(info.Size()), mmap.RDONLY, 0, 0)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.open = append(f.open, openFile{file, info, check})
	return data, nil
}

// Close reports each file that was damaged after it was mapped. Reading one that
// is cut short faults, and reading one that is altered gives the new bytes.
func (f *Files) Close() (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, file := range f.open {
		err = errors.Join(err, file.damage())
		file.Close()
	}
	f.open = nil
	return err
}

func (file openFile) damage() error {
	name := filepath.Base(file.Name())
	switch now, _ := file.Stat(); {
	case now == nil || now.Size() == file.mapped.Size() && now.ModTime().Equal(file.mapped.ModTime()):
	case now.Size() < file.mapped.Size():
		return fmt.Errorf("%s was cut short while it was in use", name)
	case file.check(io.NewSectionReader(file, 0, now.Size()), now.Size()) != nil:
		return fmt.Errorf("%s was altered while it was in use", name)
	}
	return nil
}
