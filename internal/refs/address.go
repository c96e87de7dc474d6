package refs

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// ownPlace is how the addresses of the repository's own files, or of one of its sites, start.
type ownPlace struct {
	// prefix is in lower case, without a scheme or www, and ends with a slash.
	prefix string
	// site is nil for the files.
	site *Site
	// isGuess is set where only a package's metadata, or the host's convention, suggests the address.
	isGuess bool
}

// ownPlaces are ordered with the longest first.
var ownPlaces = workspace.Fact(func(s *workspace.Snapshot) []ownPlace {
	places, home := sitePlaces(s), s.Home()
	for _, repository := range home.Repositories {
		starts := []string{repository + "/blob/", repository + "/tree/", repository + "/raw/"}
		if name, ok := strings.CutPrefix(repository, "github.com/"); ok {
			starts = append(starts, "raw.githubusercontent.com/"+name+"/")
		}
		for _, start := range starts {
			for _, branch := range []string{"HEAD", home.DefaultBranch, "refs/heads/" + home.DefaultBranch} {
				if branch != "" {
					places = append(places, ownPlace{prefix: strings.ToLower(start + branch + "/")})
				}
			}
		}
	}
	slices.SortStableFunc(places, func(a, b ownPlace) int { return len(b.prefix) - len(a.prefix) })
	return places
})

// addresses resolves the web addresses that lead into this tree. One in a command counts if it fetches a file.
func (rd reader) addresses() (all []Ref) {
	places, text := ownPlaces(rd.snapshot), rd.doc.Text
	for offset := rd.doc.BodyStart(); len(places) > 0; {
		i := bytes.Index(text[offset:], []byte("://"))
		if i < 0 {
			break
		}
		scheme := offset + i
		offset = scheme + len("://")
		host := offset
		if bytes.HasPrefix(text[host:], []byte("www.")) {
			host += len("www.")
		}
		at := slices.IndexFunc(places, func(p ownPlace) bool {
			return bytes.EqualFold(text[host:min(len(text), host+len(p.prefix))], []byte(p.prefix))
		})
		start := max(bytes.LastIndex(text[max(scheme-len("https"), 0):scheme], []byte("http")), 0) + max(scheme-len("https"), 0)
		if at < 0 || !bytes.HasPrefix(text[start:], []byte("http")) || start > 0 && text[start-1] == '/' { // an archive's copy
			continue
		}
		place, rest := places[at], host+len(places[at].prefix)
		offset = endOfAddress(text, rest)
		l := declared(rd.from, Address, textfile.Span{Start: start, End: offset})
		name, fragment, _ := strings.Cut(string(text[rest:offset]), "#")
		name, _, _ = strings.Cut(name, "?")
		name, l.Fragment = unescape(strings.ReplaceAll(name, `\_`, "_")), unescape(fragment)
		if l = rd.atPlace(l, place, name); l.State != Found && l.State != Unchecked && rd.isNoAddress(l, place, name) {
			l = l.unchecked(reasonPlaceholder)
		}
		if name != "" || l.State == Found {
			all = append(all, l)
		}
	}
	return all
}

// endOfAddress stops where GitHub's autolinks and Markdown's destinations do.
func endOfAddress(text []byte, start int) int {
	end, open := start, 0
	for ; end < len(text) && text[end] > ' ' && strings.IndexByte("<>\"'`]|", text[end]) < 0 && (text[end] != ')' || open > 0); end++ {
		switch r, _ := utf8.DecodeRune(text[end:]); {
		case r == '(':
			open++
		case r == ')':
			open--
		case r >= utf8.RuneSelf && r != utf8.RuneError && (unicode.IsPunct(r) || unicode.IsSpace(r)):
			return end
		}
	}
	return start + len(bytes.TrimRight(text[start:end], `.,:;!?*_~\`))
}

func (rd reader) atPlace(l Ref, place ownPlace, name string) Ref {
	if place.site != nil {
		return rd.onSite(l, place, name)
	}
	if l = l.lookIn([]try{{rd.snapshot.Root(), name, ""}}); l.Note == reasonIgnored { // so GitHub does not have it
		l.State, l.Note = Missing, ""
	}
	if l = l.orWrongCase(); l.State != Found || strings.Contains(l.Target, "plain=1") && !lineAnchor.MatchString(l.Fragment) {
		return l
	}
	return rd.section(l)
}

// isNoAddress is asked only of one that leads nowhere.
func (rd reader) isNoAddress(l Ref, place ownPlace, name string) bool {
	text := rd.doc.Text
	goesOn := l.At.End < len(text) && text[l.At.End] == '<' && !bytes.HasPrefix(text[l.At.End:], []byte("</")) || bytes.HasPrefix(text[l.At.End:], []byte("..."))
	inCode := rd.doc.InCodeBlock(l.At.Start) || rd.doc.InCodeSpan(l.At.Start)
	return goesOn || IsExamplePath(name) || strings.ContainsAny(name, "[") || rd.doc.InComment(l.At.Start) || inCode && (place.site != nil || !hasExtension(name))
}
