package fakegithub

import (
	"net/http"
	"strings"
)

// Access is a token's level in one permission scope.
type Access int

// The levels of a workflow's permissions block. Write includes Read.
const (
	None Access = iota
	Read
	Write
)

// Permissions mirror a workflow's permissions block.
type Permissions struct {
	Contents, PullRequests, Issues, SecurityEvents, Actions Access
}

// WriteAll is a token that may do everything.
func WriteAll() Permissions { return Permissions{Write, Write, Write, Write, Write} }

// ReadOnly is the token of a pull request from a fork or from Dependabot.
func ReadOnly() Permissions { return Permissions{Read, Read, Read, Read, Read} }

func forbidden() response {
	return refusal(http.StatusForbidden, "Resource not accessible by integration")
}

// withToken admits only the API token, and only to this server's repository.
func withToken(next handler) handler {
	return func(s *Server, r *request) response {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch {
		case scheme == "":
			return refusal(http.StatusUnauthorized, "Requires authentication")
		case token != Token, !strings.EqualFold(scheme, "bearer") && !strings.EqualFold(scheme, "token"):
			return refusal(http.StatusUnauthorized, "Bad credentials")
		}
		if owner := r.PathValue("owner"); owner != "" && !strings.EqualFold(owner+"/"+r.PathValue("repo"), Repository) {
			return notFound()
		}
		return next(s, r)
	}
}
