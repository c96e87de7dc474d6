package fakegithub

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// A request has its body read already, so that no handler waits for the
// network while it holds the server's lock.
type request struct {
	*http.Request
	body []byte
}

// number is a numeric path segment. A malformed one is 0, which names nothing.
func (r *request) number(name string) int64 {
	n, err := strconv.ParseInt(r.PathValue(name), 10, 64)
	if err != nil {
		return 0
	}
	return n
}

// A response is a value, so that a fault can discard it after the request took effect.
type response struct {
	status int
	header http.Header
	body   []byte
}

func (r response) with(name, value string) response {
	r.header = r.header.Clone()
	if r.header == nil {
		r.header = http.Header{}
	}
	r.header.Set(name, value)
	return r
}

func reply[T any](status int, value T) response {
	body, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("fakegithub: encoding %T: %v", value, err))
	}
	return response{status: status, body: body}.with("Content-Type", "application/json; charset=utf-8")
}

type errorJSON struct {
	Message          string           `json:"message"`
	Errors           []fieldErrorJSON `json:"errors,omitempty"`
	DocumentationURL string           `json:"documentation_url"`
}

type fieldErrorJSON struct {
	Code    string `json:"code"`
	Field   string `json:"field"`
	Message string `json:"message"`
}

const restDocumentation = "https://docs.github.com/rest"

func refusal(status int, message string) response {
	return reply(status, errorJSON{Message: message, DocumentationURL: restDocumentation})
}

func notFound() response { return refusal(http.StatusNotFound, "Not Found") }

func badJSON() response { return refusal(http.StatusBadRequest, "Problems parsing JSON") }

func invalid(field, message string) response {
	return reply(http.StatusUnprocessableEntity, errorJSON{
		Message:          "Validation Failed",
		Errors:           []fieldErrorJSON{{Code: "unprocessable", Field: field, Message: message}},
		DocumentationURL: restDocumentation,
	})
}

const (
	defaultPageSize = 30
	maxPageSize     = 100
)

// paginate returns the requested page, never nil, and its Link header.
func paginate[T any](r *request, items []T) (page []T, link string) {
	query := r.URL.Query()
	positive := func(name string, otherwise int) int {
		if n, err := strconv.Atoi(query.Get(name)); err == nil && n > 0 {
			return n
		}
		return otherwise
	}
	size := min(positive("per_page", defaultPageSize), maxPageSize)
	number, last := positive("page", 1), (len(items)+size-1)/size

	var links []string
	add := func(rel string, number int) {
		query.Set("page", strconv.Itoa(number))
		links = append(links, fmt.Sprintf("<http://%s%s?%s>; rel=%q", r.Host, r.URL.EscapedPath(), query.Encode(), rel))
	}
	if number > 1 {
		add("prev", number-1)
		add("first", 1)
	}
	if number < last {
		add("next", number+1)
		add("last", last)
	}
	page = []T{}
	if number <= last {
		page = items[(number-1)*size : min(number*size, len(items))]
	}
	return page, strings.Join(links, ", ")
}

func (r response) linked(link string) response {
	if link == "" {
		return r
	}
	return r.with("Link", link)
}

func replyPage[T any](r *request, items []T) response {
	page, link := paginate(r, items)
	return reply(http.StatusOK, page).linked(link)
}

// decodeStrictly refuses fields that T lacks.
func decodeStrictly[T any](body []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
