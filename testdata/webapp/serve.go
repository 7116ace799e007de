// Serve serves the page beside it at the address that it is given, as any static file server would.
package main

import (
	_ "embed"
	"log"
	"net"
	"net/http"
	"os"
)

//go:embed index.html
var page []byte

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give an address, such as 127.0.0.1:3000")
	}
	listener, err := net.Listen("tcp", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("The page is at http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })))
}
