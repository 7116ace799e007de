package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/imichi-dev/imichi/wsd"
)

// A server is imichi serve.
type server struct {
	*daemon
	address string
}

// serve starts a server on some cores, and waits until it is ready.
func (b *bench) serve(store string, cores int, flags ...string) server {
	s := server{address: freeAddress()}
	s.daemon = launch(b.pinned(cores, append([]string{"serve", "--store", store, "--addr", s.address}, flags...)...), func() error {
		return try(func() { s.get("/readyz") })
	})
	return s
}

// A connection makes one call at a time, as a Bolt session does. It takes less
// of the cores that the server is measured on than an [http.Client] would.
type connection struct {
	net.Conn
	replies *bufio.Reader
}

func (s server) connect() connection {
	c := must(net.Dial("tcp", s.address))
	return connection{c, bufio.NewReaderSize(c, 64<<10)}
}

func (s server) get(path string) {
	c := s.connect()
	defer c.Close()
	c.call(http.MethodGet, path, nil, io.Discard)
}

// call copies the body of a successful answer to w. It sends JSON to the API, and a form to a page.
func (c connection) call(method, path string, body []byte, w io.Writer) {
	request := must(http.NewRequest(method, "http://"+c.RemoteAddr().String()+path, bytes.NewReader(body)))
	if body != nil && strings.HasPrefix(path, "/v1/") {
		request.Header.Set("Content-Type", "application/json")
	} else if body != nil {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	check(request.Write(c))
	response, err := http.ReadResponse(c.replies, request)
	check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		check(fmt.Errorf("%s: %s: %s", path, response.Status, must(io.ReadAll(response.Body))))
	}
	must(io.Copy(w, response.Body))
}

const batchRoute = "/v1/disambiguate/batch"

// batch is the body that asks for all words of some texts.
func batch(lexicon string, texts []string) []byte {
	requests := make([]wsd.Request, len(texts))
	for i, s := range texts {
		requests[i] = brief(lexicon, s)
	}
	return must(json.Marshal(map[string]any{"requests": requests}))
}
