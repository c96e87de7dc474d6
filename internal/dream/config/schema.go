package config

import "encoding/json"

// schema is the part of JSON Schema that the configuration needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []json.RawMessage  `json:"enum,omitempty"`
	Default     *int               `json:"default,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Maximum     *int               `json:"maximum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	OneOf       []*schema          `json:"oneOf,omitempty"`
	Additional  *bool              `json:"additionalProperties,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

type properties = map[string]*schema

func object(description string, keys properties, required ...string) *schema {
	return &schema{Description: description, Type: []string{"object", "null"}, Properties: keys, Required: required, Additional: new(false)}
}

func list(description string, item *schema) *schema {
	return &schema{Description: description, Type: []string{"array", "null"}, Items: item}
}

func text(description string) *schema {
	return &schema{Description: description, Type: []string{"string"}}
}

func texts(description string) *schema {
	return &schema{Description: description, Type: []string{"array", "string", "null"}, Items: text("")}
}

func words(values []string) (enum []json.RawMessage) {
	for _, value := range values {
		enum = append(enum, json.RawMessage(`"`+value+`"`))
	}
	return enum
}

// Schema returns the JSON Schema of .dreamcheck.yml, for editors.
func (v Vocabulary) Schema() ([]byte, error) {
	byName, numbers := properties{}, properties{}
	for _, name := range v.Names() {
		byName[name] = &schema{Ref: "#/definitions/level"}
	}
	for _, t := range v.Thresholds {
		numbers[t.Name] = &schema{Description: "This is " + t.Meaning + ".", Type: []string{"integer"}, Default: &t.Default, Minimum: &t.Min, Maximum: &t.Max}
	}
	roles := properties{}
	for _, name := range v.Roles {
		roles[name] = texts("Globs.")
	}
	levelsRef := &schema{Ref: "#/definitions/levels"}
	required := object("", properties{
		"kind": {Enum: words(fileKinds())}, "paths": texts("Globs of the files."),
		"required": texts(`Keys, with dots for nesting and "|" between alternatives.`),
	}, "required")
	required.OneOf = []*schema{{Required: []string{"kind"}}, {Required: []string{"paths"}}}
	index := object("", properties{"file": text("The index."), "covers": texts("Globs of what it must list. The default is its folder.")}, "file")
	index.Type = []string{"object", "string"}
	root := object("", properties{
		"version":     {Description: "The version of this format.", Enum: []json.RawMessage{json.RawMessage(formatVersion)}},
		"exclude":     texts("Globs of the files that no check examines. They still count as link targets."),
		"checks":      levelsRef,
		"overrides":   list("Levels for some paths. A later entry wins.", object("", properties{"paths": texts("Globs."), "checks": levelsRef}, "paths", "checks")),
		"roles":       object("What files are for, where their names do not say it. A later entry wins.", roles),
		"thresholds":  object("Numbers that the checks compare with.", numbers),
		"frontmatter": list("Required keys, by kind of file or by path.", required),
		"cross-refs": list("Documents whose text matches must be referred to from somewhere.", object("", properties{
			"match": text("A regular expression."), "paths": texts("Globs that limit the rule."), "from": text("The file or folder that must refer to them."),
		}, "match", "from")),
		"indexes":        list("Markdown files that must list other documents.", index),
		"repository":     text("OWNER/NAME on GitHub, or the repository's address. The default is its remotes."),
		"default-branch": text("The branch whose addresses are checked against the tree."),
		"site":           text("The address of the site that is built from the repository."),
		"rituals":        {Description: "Whether the trifecta and meditation rules apply.", Type: []string{"boolean"}},
	})
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "dreamcheck configuration"
	root.Definitions = properties{"level": {Enum: append(words(levels()), json.RawMessage("false"))}, "levels": object("A level for each check or suite.", byName)}
	data, err := json.MarshalIndent(root, "", "  ")
	return append(data, '\n'), err
}
