package fakegithub

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

type faultKind int

const (
	healthy faultKind = iota
	refuse
	hang
	dropBefore
	dropAfter
)

// Fault is a way for a request to go wrong. The zero Fault lets it through,
// which is how [Server.FailNext] spares the first requests.
type Fault struct {
	kind       faultKind
	status     int
	limit      limitKind
	retryAfter time.Duration
}

type limitKind int

const (
	noLimit limitKind = iota
	primaryLimit
	secondaryLimit
)

// Status answers with the code, in the error format of the route's service,
// and without advice on when to retry.
func Status(code int) Fault { return Fault{kind: refuse, status: code} }

// TooManyRequests answers 429 with Retry-After, in whole seconds.
func TooManyRequests(retryAfter time.Duration) Fault {
	return Fault{kind: refuse, status: http.StatusTooManyRequests, limit: secondaryLimit, retryAfter: retryAfter}
}

// SecondaryRateLimit answers 403 with Retry-After, in whole seconds.
func SecondaryRateLimit(retryAfter time.Duration) Fault {
	return Fault{kind: refuse, status: http.StatusForbidden, limit: secondaryLimit, retryAfter: retryAfter}
}

// RateLimit answers 403 with x-ratelimit headers: nothing remains until
// resetIn after the request.
func RateLimit(resetIn time.Duration) Fault {
	return Fault{kind: refuse, status: http.StatusForbidden, limit: primaryLimit, retryAfter: resetIn}
}

// Hang holds the request, without effect, until the client gives up or the server closes.
func Hang() Fault { return Fault{kind: hang} }

// DropBefore closes the connection before the request takes effect.
func DropBefore() Fault { return Fault{kind: dropBefore} }

// DropAfter lets the request take effect and closes the connection instead of answering.
func DropAfter() Fault { return Fault{kind: dropAfter} }

func (f Fault) response(route Route) response {
	message := http.StatusText(f.status)
	if f.limit != noLimit {
		message = "API rate limit exceeded for installation"
	}
	var answer response
	switch {
	case strings.HasPrefix(string(route), "results-"):
		answer = twirpError(f.status, message)
	case route == PutBlock, route == PutBlockList, route == DownloadArtifact:
		answer = storageError(f.status, message)
	case f.limit == secondaryLimit:
		answer = reply(f.status, errorJSON{
			Message:          "You have exceeded a secondary rate limit",
			DocumentationURL: restDocumentation + "/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits",
		})
	case f.status == http.StatusForbidden && f.limit == noLimit:
		answer = forbidden()
	default:
		answer = refusal(f.status, message)
	}
	switch f.limit {
	case primaryLimit:
		return answer.with("X-RateLimit-Limit", "1000").with("X-RateLimit-Remaining", "0").
			with("X-RateLimit-Reset", strconv.FormatInt(time.Now().Add(f.retryAfter).Unix(), 10))
	case secondaryLimit:
		return answer.with("Retry-After", strconv.Itoa(int(f.retryAfter.Seconds())))
	default:
		return answer
	}
}

type plannedFault struct {
	Fault
	remaining int // negative for always
}

// Fail makes every request to the route fail, in place of any earlier plan.
// The zero Fault heals the route.
func (s *Server) Fail(route Route, fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[route] = []plannedFault{{fault, -1}}
	if fault.kind == healthy {
		delete(s.faults, route)
	}
}

// FailNext makes the next n requests to the route fail. Calls queue up in order.
func (s *Server) FailNext(route Route, n int, fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n > 0 {
		s.faults[route] = append(s.faults[route], plannedFault{fault, n})
	}
}

// Before runs hook ahead of each request to the route, to stage a race. The
// hook may call the server. A nil hook removes the last one.
func (s *Server) Before(route Route, hook func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hooks[route] = hook
}

func (s *Server) takeFault(route Route) Fault {
	plan := s.faults[route]
	if len(plan) == 0 {
		return Fault{}
	}
	if plan[0].remaining--; plan[0].remaining == 0 {
		s.faults[route] = plan[1:]
	}
	return plan[0].Fault
}
