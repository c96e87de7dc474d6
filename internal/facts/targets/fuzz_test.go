package targets

import "testing"

func FuzzBuildFiles(f *testing.F) {
	for _, text := range []string{
		"include $(A)/b.mk\nall ship:: $(B) \\\n  c\n\tsh a\n%.o: %.c\na\\:b:\n$(T):\nX = y\n",
		"import? 'a.just'\nalias s := ship\n@ship a='b':\n  echo\nset fallback\n",
		"includes: {a: {taskfile: b, flatten: true, aliases: [c]}}\ntasks: {ship: {aliases: [s]}, 'a*': b}\n",
		`{"name": "a", "scripts": {"ship": "b"}, /* c */ "devDependencies": {"@a/b": "1"}}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"Makefile", "justfile", "Taskfile.yml", "package.json"} {
			d := read(name, []byte(text))
			for _, pattern := range d.patterns {
				matches(pattern, "ship")
			}
			if v := (&Version{FileName: name, Text: []byte(text)}); v.Defines("ship") && !d.has["ship"] {
				t.Errorf("%s %q defines ship only as an old version", name, text)
			}
		}
	})
}
