package console

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/imichi-dev/imichi/lexicon"
)

// Progress tells how long work is going, with the time since it began. It is
// safe for concurrent use.
type Progress struct {
	began time.Time

	mu      sync.Mutex
	printer *Printer
	quiet   bool
	drawn   time.Time // when a download was last shown
	pending bool      // the cursor is on a download's line
}

// Progress starts the clock. A quiet one shows nothing but licences and warnings.
func (p *Printer) Progress(quiet bool) *Progress {
	return &Progress{began: time.Now(), printer: p, quiet: quiet}
}

// Stage says that a stage begins.
func (p *Progress) Stage(stage string) {
	if !p.quiet {
		p.show(false, plain.of(stage))
	}
}

// Licence says on what terms a download is offered.
func (p *Progress) Licence(c lexicon.Credit) {
	p.show(false, bold.of(c.Source), plain.f(" by %s, licence: %s ", c.Holder, c.Licence), dim.of(c.URL))
}

// Warn tells of something that went wrong, but does not stop the work.
func (p *Progress) Warn(message string) { p.show(false, bold.of("warning: "), plain.of(message)) }

// Download says how many of a file's bytes have arrived; total is -1 if unknown.
// A terminal redraws one line, and a log gets a line now and then.
func (p *Progress) Download(name string, done, total int64) {
	const megabyte, barWidth = 1e6, 20
	terminal, pause := p.printer.width > 0, 10*time.Second
	if terminal {
		pause = 100 * time.Millisecond
	}
	p.mu.Lock()
	due := !p.quiet && (done == total || time.Since(p.drawn) >= pause)
	if due {
		p.drawn = time.Now()
	}
	p.mu.Unlock()
	if !due {
		return
	}
	amount := fmt.Sprintf("%.1f MB", float64(done)/megabyte)
	if total > 0 {
		full := int(barWidth * min(done, total) / total)
		amount = fmt.Sprintf("[%-*s] %s of %.1f", barWidth, strings.Repeat("=", full), amount, float64(total)/megabyte)
	}
	p.show(terminal && done != total, plain.f("%s %s", name, amount))
}

// End leaves the cursor at the start of a line.
func (p *Progress) End() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pending {
		p.pending = false
		p.printer.line()
		p.printer.Flush()
	}
}

// show prints a line. The next takes the place of a passing one.
func (p *Progress) show(passing bool, spans ...span) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pending {
		fmt.Fprint(p.printer, "\r\x1b[K")
	}
	seconds := int(time.Since(p.began).Seconds())
	p.printer.put(dim.f("%2d:%02d  ", seconds/60, seconds%60))
	p.printer.put(spans...)
	if p.pending = passing; !passing {
		p.printer.line()
	}
	p.printer.Flush()
}
