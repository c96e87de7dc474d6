package report

// Context is what one host loads into every conversation, in approximate tokens.
type Context struct {
	Host   string `json:"host"`
	Tokens int    `json:"tokens"`
	// Limits says what the host, or the configuration, allows.
	Limits string `json:"limits,omitempty"`
	// Files are loaded whole, largest first.
	Files []ContextFile `json:"files"`
	// Skills counts those whose name and description are listed, and SkillTokens is the size of that list.
	Skills      int `json:"skills"`
	SkillTokens int `json:"skillTokens"`
}

// ContextFile is one file that is always loaded.
type ContextFile struct {
	Path   string `json:"path"`
	Tokens int    `json:"tokens"`
}
