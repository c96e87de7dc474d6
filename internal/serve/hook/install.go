package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Install adds the hook to the host's settings in a folder, and changes no other byte of them. It is false if it was there.
func (h Host) Install(dir string) (added bool, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	raw, err := root.ReadFile(h.File)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("cannot read %s: %w", h.File, source.Cause(err))
	}
	text, err := h.addedTo(textfile.Decode(raw))
	if err == nil && text != nil {
		text, err = textfile.EncodeLike(raw, text)
	}
	if err != nil {
		return false, fmt.Errorf("cannot add the hook to %s: %w", h.File, err)
	}
	if text == nil {
		return false, nil
	}
	return true, atomicfile.WriteBelow(dir, h.File, text)
}

// addedTo returns nil for settings that have the hook.
func (h Host) addedTo(text []byte) ([]byte, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		version := ""
		if h.NeedsVersion {
			version = "  \"version\": 1,\n"
		}
		return fmt.Appendf(nil, "{\n%s  \"hooks\": {\n    %q: [\n      %s\n    ]\n  }\n}\n", version, h.Event, h.Entry), nil
	}
	settings, err := hujson.Parse(text)
	if err != nil {
		return nil, err
	}
	place, value := "/hooks/"+h.Event+"/-", h.Entry
	switch list := settings.Find("/hooks/" + h.Event); {
	case list != nil && bytes.Contains(list.Pack(), []byte("dreamcheck hook")):
		return nil, nil
	case list != nil && list.Value.Kind() != '[':
		return nil, fmt.Errorf("its hooks for %s are not a list", h.Event)
	case list != nil:
	case settings.Find("/hooks") != nil:
		place, value = "/hooks/"+h.Event, "["+h.Entry+"]"
	default:
		place, value = "/hooks", fmt.Sprintf("{%q: [%s]}", h.Event, h.Entry)
	}
	if err := settings.Patch(fmt.Appendf(nil, `[{"op": "add", "path": %q, "value": %s}]`, place, value)); err != nil {
		return nil, err
	}
	alignLast(settings.Find(strings.TrimSuffix(path.Dir(place), "/")))
	return settings.Pack(), nil
}

// alignLast gives the last part of an object or a list a line of its own, if the first has one.
func alignLast(v *hujson.Value) {
	var first, last *hujson.Value
	switch parts := v.Value.(type) {
	case *hujson.Object:
		member := &parts.Members[len(parts.Members)-1]
		first, last, member.Value.BeforeExtra = &parts.Members[0].Name, &member.Name, hujson.Extra(" ")
	case *hujson.Array:
		first, last = &parts.Elements[0], &parts.Elements[len(parts.Elements)-1]
	}
	if indent := indentation.Find(first.BeforeExtra); indent != nil {
		last.BeforeExtra = append(bytes.TrimRight(last.BeforeExtra, " \t\r\n"), indent...)
	}
}

var indentation = regexp.MustCompile(`\r?\n[ \t]*$`)
