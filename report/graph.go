package report

// Graph is how the documents link to each other.
type Graph struct {
	// Nodes are in order of path.
	Nodes []Node `json:"nodes"`
	// Omitted counts the documents left out of a large graph. Those with findings are the last to go.
	Omitted int `json:"omitted,omitempty"`
}

// Node is one document.
type Node struct {
	Path string `json:"path"`
	// To holds the indexes of the nodes that it links to.
	To []int `json:"to,omitempty"`
}
