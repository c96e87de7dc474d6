package report_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/report"
)

type object = map[string]any

// schemaOf describes a type as encoding/json writes it. Unknown keys are allowed, since releases add them.
func schemaOf(t reflect.Type, defs object) object {
	switch t {
	case reflect.TypeFor[time.Time]():
		return object{"type": "string", "format": "date-time"}
	case reflect.TypeFor[checks.Severity]():
		return object{"enum": []checks.Severity{checks.Error, checks.Warn, checks.Info}}
	case reflect.TypeFor[report.Status]():
		return object{"enum": []report.Status{report.Healthy, report.Attention, report.Critical}}
	case reflect.TypeFor[report.State]():
		return object{"enum": []report.State{report.Passed, report.Failed, report.Skipped}}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return object{"anyOf": []object{schemaOf(t.Elem(), defs), {"type": "null"}}}
	case reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem(), defs)}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem(), defs)}
	case reflect.Struct:
		properties, required := object{}, []string{}
		for _, field := range reflect.VisibleFields(t) {
			name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" || name == "-" {
				continue
			}
			if properties[name] = schemaOf(field.Type, defs); options == "" {
				required = append(required, name)
			}
		}
		defs[t.String()] = object{"type": "object", "properties": properties, "required": required}
		return object{"$ref": "#/$defs/" + t.String()}
	}
	return object{"type": map[reflect.Kind]string{
		reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer", reflect.Float64: "number",
	}[t.Kind()]}
}

func TestSchemaIsCurrent(t *testing.T) {
	defs := object{}
	schema := schemaOf(reflect.TypeFor[report.Report](), defs)
	schema["$schema"], schema["title"], schema["$defs"] = "https://json-schema.org/draft/2020-12/schema", "dream-report.json", defs
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	checktest.Golden(t, checktest.ReportSchema(), string(text)+"\n")
	if checktest.Validate(t, checktest.ReportSchema(), []byte(`{"score": "high"}`)) == nil {
		t.Error("the schema admits anything")
	}
}
