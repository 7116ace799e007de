package api

import (
	"crypto/sha256"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
)

// securityHeaders go on every answer. A page replaces the policy with its own.
var securityHeaders = http.Header{
	"Content-Security-Policy": {"default-src 'none'; frame-ancestors 'none'"},
	"Referrer-Policy":         {"no-referrer"},
	"X-Content-Type-Options":  {"nosniff"},
}

// protect is middleware against attacks through a visitor's browser: it sets the
// security headers, checks the Host header and applies CORS.
func (s *server) protect(c *gin.Context) {
	header := c.Writer.Header()
	for name, values := range securityHeaders {
		header[name] = values
	}
	if !s.allowsHost(c.Request.Host) {
		abort(c, fieldProblem(http.StatusForbidden, Fault{"Host", "this name is not among the server's allowed hosts"}))
		return
	}
	s.applyCORS(c)
}

// allowsHost guards against DNS rebinding, in which an attacker points a domain of
// their own at this server. That cannot be done with an IP address or localhost.
func (s *server) allowsHost(host string) bool {
	if len(s.Hosts) == 0 && (s.Open || len(s.Keys) > 0) {
		return true
	}
	name := strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
	_, notIP := netip.ParseAddr(name)
	return notIP == nil || name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost") ||
		slices.ContainsFunc(s.Hosts, func(allowed string) bool { return strings.EqualFold(allowed, name) })
}

// applyCORS answers preflights and sets the CORS headers. It never allows credentials, so another site
// cannot borrow the key that a browser remembers.
func (s *server) applyCORS(c *gin.Context) {
	header, origin := c.Writer.Header(), c.GetHeader("Origin")
	if len(s.Origins) > 0 {
		header.Add("Vary", "Origin")
	}
	if origin == "" {
		return
	}
	allowed := slices.ContainsFunc(s.Origins, func(o string) bool { return o == "*" || sameOrigin(o, origin) })
	if allowed {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Expose-Headers", "ETag, Retry-After, "+versionHeader)
	}
	switch preflight := c.Request.Method == http.MethodOptions && c.GetHeader("Access-Control-Request-Method") != ""; {
	case preflight && allowed:
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, If-None-Match, X-API-Key")
		header.Set("Access-Control-Max-Age", "7200")
		c.AbortWithStatus(http.StatusNoContent)
	case preflight:
		abort(c, fieldProblem(http.StatusForbidden, Fault{"Origin", "it is not among the server's allowed origins"}))
	}
}

// A keyring numbers the API keys from 1. It holds their digests, so the time
// that a look-up takes tells nothing about a key.
type keyring map[[sha256.Size]byte]int

func newKeyring(keys []string) keyring {
	ring := keyring{}
	for i, key := range keys {
		ring[sha256.Sum256([]byte(key))] = i + 1
	}
	return ring
}

// find gives the number of the request's key, or 0. A browser sends the key as
// the password of Basic authentication.
func (ring keyring) find(r *http.Request) int {
	if len(ring) == 0 {
		return 0
	}
	key := r.Header.Get("X-Api-Key")
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		key = strings.TrimSpace(token)
	} else if _, password, ok := r.BasicAuth(); ok && key == "" {
		key = password
	}
	if key == "" {
		return 0
	}
	return ring[sha256.Sum256([]byte(key))]
}

// authorise applies the rate limit and asks for a key.
func (s *server) authorise(c *gin.Context) {
	key := s.keys.find(c.Request)
	if s.clients != nil {
		if wait := s.clients.take(clientOf(key, c.ClientIP())); wait > 0 {
			p := problem(http.StatusTooManyRequests, "the limit is %g requests a second", s.RateLimit)
			p.retryAfter = int(math.Ceil(wait.Seconds()))
			abort(c, p)
			return
		}
	}
	if key == 0 && len(s.Keys) > 0 {
		challenge(c)
		abort(c, fieldProblem(http.StatusUnauthorized, Fault{
			"Authorization", "send an API key as a Bearer token or in X-API-Key; in a browser, give it as the password",
		}))
	}
}

// challenge says how to send a key. A browser then asks its user for one.
func challenge(c *gin.Context) {
	c.Writer.Header()["Www-Authenticate"] = []string{`Bearer realm="imichi"`, `Basic realm="imichi"`}
}
