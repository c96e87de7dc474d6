package report

// Design is all that the design card shows.
type Design struct {
	// NoPipeline says why the fields up to DesignCounts are empty, as they are in the plugin's own tree.
	NoPipeline string     `json:"noPipeline,omitempty"`
	Stage      string     `json:"stage"`
	Artifacts  []Artifact `json:"artifacts"`
	// Checks are the six that are scored, and Passing counts those that pass.
	Checks     []DesignRow `json:"checks"`
	Passing    int         `json:"passing"`
	ReadySeeds []string    `json:"readySeeds"`
	DesignCounts

	// These are the specification's lines. MCP is empty once it is dismissed.
	FigmaExtract     string `json:"figmaExtract"`
	SkillDiscipline  string `json:"skillDiscipline"`
	HarnessFreshness string `json:"harnessFreshness"`
	MCP              string `json:"mcp,omitempty"`
	// Update is the plugin's own text.
	Update      string       `json:"update,omitempty"`
	SkillLength *SkillLength `json:"skillLength,omitempty"`
	Composition *Composition `json:"composition,omitempty"`
}

// DesignCounts are taken from STATE.md.
type DesignCounts struct {
	Connections int `json:"availableConnections"`
	Blockers    int `json:"openBlockers"`
	MustHaves   int `json:"pendingMustHaves"`
}

// Artifact is a Markdown file at the top of .design.
type Artifact struct {
	Name  string `json:"name"`
	Bytes int    `json:"bytes"`
	// Date is empty where it is unknown.
	Date string `json:"date"`
}

// DesignRow is one scored check.
type DesignRow struct {
	Name string `json:"name"`
	// Result is PASS, WARN or FAIL.
	Result string `json:"result"`
}

// SkillLength sorts the skills by the plugin's authoring contract. Each is clean, a warning or a blocker.
type SkillLength struct {
	Total    int       `json:"total"`
	Clean    int       `json:"clean"`
	Warnings int       `json:"warnings"`
	Blockers []Blocker `json:"blockers"`
	// WarnAt and BlockAt are the thresholds, in lines.
	WarnAt  int `json:"warnAt"`
	BlockAt int `json:"blockAt"`
}

// Blocker is a skill that breaks the contract.
type Blocker struct {
	Name  string `json:"name"`
	Lines int    `json:"lines"`
	// Reason is empty when it is the length.
	Reason string `json:"reason,omitempty"`
}

// Composition sums up the plugin's manifest of skills.
type Composition struct {
	Skills int `json:"skills"`
	// V3Descriptions counts the descriptions that say what they activate for.
	V3Descriptions int `json:"v3Descriptions"`
	Edges          int `json:"edges"`
	Cycles         int `json:"cycles"`
}
