package checktest

import (
	"bytes"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/dreamcheck/dreamcheck/report"
)

// ReportSchema returns the path of the report's JSON Schema.
func ReportSchema() string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", "..", "schema", "report.schema.json")
}

var reportSchema = sync.OnceValues(func() (*jsonschema.Schema, error) { return jsonschema.NewCompiler().Compile(ReportSchema()) })

func holdToSchema(t testing.TB, r *report.Report) {
	t.Helper()
	if _, timed := t.(*testing.B); timed {
		return
	}
	schema, err := reportSchema()
	if err != nil {
		t.Fatal(err)
	}
	document, err := r.JSON()
	if err == nil {
		err = validate(schema, document)
	}
	if err != nil {
		t.Errorf("the report breaks its schema: %v", err)
	}
}

// Validate returns how a JSON document breaks the schema in a file, or nil.
func Validate(t testing.TB, schemaPath string, document []byte) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	return validate(schema, document)
}

func validate(schema *jsonschema.Schema, document []byte) error {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
