package api

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/imichi-dev/imichi/wsd"
)

// metrics are one server's. No label takes its value from a request.
type metrics struct {
	http.Handler
	requests, words *prometheus.CounterVec
	seconds         *prometheus.HistogramVec
}

func newMetrics(s *server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		versionCollector{s.source, prometheus.NewDesc("imichi_version_info", "The version that answers.", []string{"version"}, nil)},
	)
	add := promauto.With(registry)
	gauge := func(name, help string, labels prometheus.Labels, value func() int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels}, func() float64 { return float64(value()) })
	}
	gauge("imichi_ready", "1 if the server is ready.", nil, func() int { return oneIf(s.readiness() == nil) })
	gauge("imichi_store_up", "1 if the last poll of the store succeeded.", nil, func() int { return oneIf(s.source.Err() == nil) })
	for _, l := range []*lane{s.capacity.texts, s.capacity.paths, s.capacity.lookups, s.capacity.edits, s.capacity.previews} {
		labels := prometheus.Labels{"lane": l.name}
		gauge("imichi_requests_working", "Requests that have a worker.", labels, func() int { return len(l.workers) })
		gauge("imichi_requests_waiting", "Requests that wait for one.", labels, func() int { return int(l.waiting.Load()) })
	}
	return &metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "imichi_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		words: add.NewCounterVec(prometheus.CounterOpts{
			Name: "imichi_words_total", Help: "Words answered.",
		}, []string{"lang", "status"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "imichi_request_duration_seconds", Help: "Time from a request's headers to the end of its answer.",
			Buckets: prometheus.ExponentialBuckets(0.0001, 4, 10),
		}, []string{"route"}),
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (m *metrics) count(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.seconds.WithLabelValues(route).Observe(took.Seconds())
}

func (m *metrics) countWords(answer *wsd.Answer) {
	counts := map[wsd.Status]float64{}
	for i := range answer.Words {
		counts[answer.Words[i].Status]++
	}
	for status, n := range counts {
		m.words.WithLabelValues(string(answer.Lang), string(status)).Add(n)
	}
}

// A versionCollector reports the current version alone, so old ones do not pile up.
type versionCollector struct {
	source Source
	desc   *prometheus.Desc
}

func (v versionCollector) Describe(to chan<- *prometheus.Desc) { to <- v.desc }

func (v versionCollector) Collect(to chan<- prometheus.Metric) {
	if knowledge := v.source.Current(); knowledge != nil {
		to <- prometheus.MustNewConstMetric(v.desc, prometheus.GaugeValue, 1, string(knowledge.Version))
	}
}
