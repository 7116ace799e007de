package main

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/imichi-dev/imichi/wsd"
)

// encoder measures each lexicon that has one, with it and without, and sets English
// beside ONNX Runtime. Its seconds are those of processor time, on one core.
func (b *bench) encoder() {
	defer oneCore()()
	knowledge, measured := b.knowledgeBase(), false
	for _, v := range knowledge.Volumes {
		if v.Encoder == nil {
			continue
		}
		measured = true
		sentences := b.sentences(v.Lang)
		sentences = sentences[:min(len(sentences), 400)]
		input := grouped(len(sentences)) + " sentences"
		speed := func(passes float64) quantity { return quantity{passes * float64(len(sentences)), sentencesASecond} }
		tag := func(method wsd.Method) quantity {
			return speed(b.processorRate(func() {
				for _, s := range sentences {
					must(knowledge.Disambiguate(b.ctx, wsd.Request{Text: s, Lexicon: v.Name, Method: method}))
				}
			}))
		}
		e := must(wsd.OpenEncoder(must(v.Weights())))
		encoding, tagging := speed(b.processorRate(func() { must(e.Embed(b.ctx, sentences)) })), tag(wsd.Auto)
		b.compare("`auto` with the encoder, "+v.Name, input, tagging, "`fast`", tag(wsd.Fast), 0)
		if v.Lang != "en" || b.onnx == "" {
			b.budget("Encoding, "+v.Name, input, encoding, 0)
			continue
		}
		out := b.output(b.python, b.peer("onnx_runtime.py"), b.onnx, fmt.Sprint(scaled(b, window).Seconds()), b.writeLines(sentences))
		peer := speed(must(strconv.ParseFloat(strings.TrimSpace(out), 64)))
		b.compare("Encoding, "+v.Name, input, encoding, "ONNX Runtime, int8", peer, 1)
		b.compare("`auto` with the encoder, "+v.Name, input, tagging, "ONNX Runtime, encoding alone", peer, 2)
	}
	if !measured {
		b.omit("The encoder", "no lexicon of the store has one")
	} else if b.onnx == "" {
		b.omit("ONNX Runtime", "give -onnx")
	}
}

// processorRate gives how often some work is done in a second of processor time, after once to warm up.
func (b *bench) processorRate(work func()) float64 {
	used := func() time.Duration {
		var u syscall.Rusage
		check(syscall.Getrusage(syscall.RUSAGE_SELF, &u))
		return time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	work()
	began, done := used(), 0.0
	for ; done == 0 || used()-began < scaled(b, window); done++ {
		work()
	}
	return done / (used() - began).Seconds()
}
