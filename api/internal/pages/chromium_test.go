package pages_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/kb"
)

type action = chromedp.Action[chromedp.Void]

// A browser is one tab of Chromium.
type browser struct {
	*testing.T
	ctx context.Context
}

// launch starts Chromium, or skips the test if there is none.
func launch(t *testing.T) browser {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, _ = exec.LookPath(name); path != "" {
			break
		}
	}
	if path == "" {
		t.Skip("Chromium is not on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-back-forward-cache", true), // the pages must restore themselves
		chromedp.Flag("hide-scrollbars", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return browser{t, ctx}
}

// run makes a subtest, which fails if a page writes anything to the console,
// but for the statuses with which the test has the server refuse something.
func (b browser) run(name string, test func(b browser), refusals ...int) {
	b.Run(name, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
		var listening sync.WaitGroup
		defer listening.Wait()
		defer cancel()
		messages := chromedp.Console(ctx)
		listening.Go(func() {
			for message, err := range messages {
				if err != nil {
					return
				}
				if !slices.ContainsFunc(refusals, func(status int) bool { return strings.Contains(message.Text, fmt.Sprint("a status of ", status)) }) {
					t.Errorf("console %s: %s", message.Type, message.Text)
				}
			}
		})
		b := browser{t, ctx}
		b.do(chromedp.EmulateViewport(1280, 757)) // the tab is shared, and keeps the size that a test gave it
		test(b)
	})
}

func serve(t *testing.T, knowledge *kb.KnowledgeBase) string {
	server := httptest.NewServer(api.New(api.Fixed(knowledge), api.Config{}))
	t.Cleanup(server.Close)
	return server.URL
}

func (b browser) do(actions ...action) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// load does something that leads to another page, and waits for that page.
func (b browser) load(a action) {
	b.Helper()
	if response, err := chromedp.RunResponse(b.ctx, a); err != nil || response == nil || response.Status != 200 {
		b.Fatalf("no page was loaded: %v, %+v", err, response)
	}
}

// onElement waits until the page has loaded and shows a match of a selector, and
// gives what a script makes of that element, e. chromedp's own queries are not
// used, since they hold a node's number, which Chromium changes as a page loads.
func onElement[T any](ctx context.Context, selector, script string) (T, error) {
	expression := fmt.Sprintf("(e => document.readyState == 'complete' && e?.getClientRects().length ? [%s] : [])(document.querySelector(%q))", script, selector)
	for ; ; time.Sleep(5 * time.Millisecond) {
		found, err := chromedp.Run(ctx, chromedp.Evaluate[[]T](expression))
		if len(found) == 1 {
			return found[0], nil
		}
		if ctx.Err() != nil {
			return *new(T), fmt.Errorf("the page shows no %s: %w", selector, cmp.Or(err, ctx.Err()))
		}
	}
}

// click presses the mouse in the middle of an element.
func click(selector string) action {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		middle, err := onElement[[2]float64](ctx, selector,
			"(e.scrollIntoViewIfNeeded(), (box => [box.x + box.width / 2, box.y + box.height / 2])(e.getClientRects()[0]))")
		if err != nil {
			return err
		}
		return chromedp.Do(ctx, chromedp.MouseClickXY(middle[0], middle[1]))
	})
}

func focus(selector string) action {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		focused, err := onElement[bool](ctx, selector, "(e.focus(), document.activeElement == e)")
		if err == nil && !focused {
			return fmt.Errorf("%s does not take the focus", selector)
		}
		return err
	})
}

func press(keys string) action { return chromedp.KeyEvent(keys) }

// follow goes to an address as a link in the page would.
func follow(address string) action {
	return chromedp.Evaluate[chromedp.Void](fmt.Sprintf("location.href = %q", address))
}

// strike sends a key and its character as one event, as a keyboard does. With
// press they come apart, and a page cannot prevent the character.
func strike(key, character string) action {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: character})
		return err
	})
}

// holds waits until an expression is true in the page.
func (b browser) holds(format string, args ...any) {
	b.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if ok {
			return
		}
		if time.Now().After(deadline) {
			shown, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.querySelector('main').innerText"))
			b.Fatalf("%s is not true (%v) of:\n%.1500s", expression, err, shown)
		}
	}
}

// shows waits until the first match of a selector is visible and holds a text.
func (b browser) shows(selector, text string) {
	b.Helper()
	b.holds("(e => e?.checkVisibility() && e.textContent.includes(%q))(document.querySelector(%q))", text, selector)
}

// texts gives an expression for what each match of a selector reads as.
func texts(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent.replace(/\\s+/g, ' ').trim())", selector)
}

// reads waits until the matches of a selector read just so.
func (b browser) reads(selector string, want ...string) {
	b.Helper()
	b.holds("%s.join('|') == %q", texts(selector), strings.Join(want, "|"))
}

// open goes to a page of a site, with parameters as names and values in turn.
func (b browser) open(site, page string, pairs ...string) {
	b.Helper()
	b.do(chromedp.Navigate(site + address(page, pairs...)))
}
