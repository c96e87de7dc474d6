package targets

import (
	"path"
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

func readPackage(text []byte) definitions {
	manifest, fault := yamldoc.ParseJSON(yamldoc.WithoutComments(text))
	d := definitions{packageName: manifest.Get("name").Text(), isOpen: fault != nil, recipes: map[string]string{}}
	if d.isPrivate = manifest.Get("private").IsTrue(); fault != nil && fault.PastLimit {
		d.pastLimit = fault.Cause
	}
	for name, script := range manifest.Get("scripts").Fields() {
		d.names, d.recipes[name] = append(d.names, name), script.Text()
	}
	for _, key := range []string{"dependencies", "devDependencies"} {
		for name := range manifest.Get(key).Fields() {
			if name == "typescript" {
				name = "tsc"
			}
			d.programs = append(d.programs, strings.Split(strings.TrimPrefix(name, "@"), "/")...)
		}
	}
	return d
}

func readTaskfile(text []byte) definitions {
	file, fault := yamldoc.Parse(text)
	d := definitions{isOpen: fault != nil}
	for name, task := range file.Get("tasks").Fields() {
		d.add(strings.ReplaceAll(name, "*", "%"))
		d.names = append(d.names, task.Get("aliases").Texts()...)
	}
	for namespace, v := range file.Get("includes").Fields() {
		name := path.Clean(v.Text() + v.Get("taskfile").Text())
		if v.Get("flatten").IsTrue() {
			d.includes = append(d.includes, include{name, ""})
		}
		for _, prefix := range append(v.Get("aliases").Texts(), namespace) {
			d.names, d.includes = append(d.names, prefix), append(d.includes, include{name, prefix + ":"})
		}
	}
	return d
}

func (d *definitions) add(target string) {
	if strings.Contains(target, "%") {
		d.patterns = append(d.patterns, target)
	} else {
		d.names = append(d.names, target)
	}
}

var (
	justRecipe = regexp.MustCompile(`^(?:alias +|mod\?? +|@)?([\w-]+)`)
	justImport = regexp.MustCompile(`^import\?? +['"](.+)['"]`)
)

func readJustfile(text []byte) (d definitions) {
	for line := range strings.Lines(string(text)) {
		if m := justImport.FindStringSubmatch(line); m != nil {
			d.includes = append(d.includes, include{path: path.Clean(m[1])})
		} else if m := justRecipe.FindStringSubmatch(line); m != nil {
			d.names = append(d.names, m[1])
		}
		d.isOpen = d.isOpen || strings.HasPrefix(line, "set fallback")
	}
	return d
}

var (
	makeRule     = regexp.MustCompile(`^([^\s:=#][^:=#]*?)\s*::?(?:$|[^=])`)
	makeInclude  = regexp.MustCompile(`^ *[-s]?include\s+([^#]+)`)
	makeVariable = regexp.MustCompile(`\$[({][^(){}]*[)}]|\$\d`)
)

// escapedColon stands in while a rule is split at its first plain colon.
const escapedColon = "\x00"

func readMakefile(text []byte) definitions {
	d, rule := definitions{recipes: map[string]string{}}, ""
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\:`, escapedColon).Replace(string(text))) {
		if line[0] == '\t' {
			if len(d.recipes[rule]) < longestRecipe {
				d.recipes[rule] += strings.TrimSpace(line) + "\n"
			}
			continue
		}
		if strings.Contains(line, "=") || strings.HasPrefix(line, "$") {
			d.values = append(d.values, line...)
		}
		line = withoutVariables(strings.TrimRight(line, "\r\n"))
		if m := makeInclude.FindStringSubmatch(line); m != nil {
			for name := range strings.FieldsSeq(m[1]) {
				if !strings.Contains(name, ".env") {
					d.includes = append(d.includes, include{path: path.Clean(strings.TrimLeft(name, variableMark+"/"))})
				}
			}
		} else if m := makeRule.FindStringSubmatch(line); m != nil {
			rule = m[1]
			d.addRule(strings.Fields(rule))
		}
	}
	return d
}

func (d *definitions) addRule(targets []string) {
	for _, name := range targets {
		// .PHONY is left aside: for a target that has no rule, make then does nothing.
		d.isOpen = d.isOpen || name == ".DEFAULT"
		if strings.Trim(name, variableMark) == "" {
			d.computes = true
		} else {
			d.add(strings.NewReplacer(escapedColon, ":", variableMark, "%").Replace(name))
		}
	}
}

const longestRecipe = 2000

const variableMark = "\x01"

// withoutVariables puts a mark in place of each variable and function.
func withoutVariables(line string) string {
	const deepest = 6
	for i := 0; i < deepest && strings.Contains(line, "$"); i++ {
		line = makeVariable.ReplaceAllString(line, variableMark)
	}
	return line
}
