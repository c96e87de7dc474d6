package fakegithub

import (
	"encoding/json"
	"hash/crc32"
	"net/http"
	"regexp"
	"strings"
)

const defaultLoginID = 41898282

type userJSON struct {
	Login string `json:"login"`
	ID    int64  `json:"id"`
	Type  string `json:"type"`
}

func user(login string) userJSON {
	u := userJSON{Login: login, ID: int64(crc32.ChecksumIEEE([]byte(login))), Type: "User"}
	if strings.HasSuffix(login, "[bot]") {
		u.Type = "Bot"
	}
	if login == DefaultLogin {
		u.ID = defaultLoginID
	}
	return u
}

// getUser always refuses: a workflow's token belongs to no user.
func (*Server) getUser(*request) response { return forbidden() }

var viewerQuery = regexp.MustCompile(`^\s*(query\s*\w*\s*)?\{\s*viewer\s*\{\s*login\s*\}\s*\}\s*$`)

// graphQL knows one query and one mutation. Like GitHub, it reports any other with status 200.
func (s *Server) graphQL(r *request) response {
	var in struct {
		Query     string            `json:"query"`
		Variables map[string]string `json:"variables"`
	}
	if json.Unmarshal(r.body, &in) != nil {
		return badJSON()
	}
	if strings.Contains(in.Query, "updateRefs(") && !s.settings.LacksUpdateRefs {
		return s.updateRefs(in.Variables)
	}
	type object = map[string]string
	if !viewerQuery.MatchString(in.Query) {
		return reply(http.StatusOK, map[string][]object{"errors": {{"message": "only { viewer { login } } is served"}}})
	}
	return reply(http.StatusOK, map[string]map[string]object{"data": {"viewer": {"login": s.settings.Login}}})
}

const nodeID = "R_handbook"

type repositoryJSON struct {
	ID            int64    `json:"id"`
	NodeID        string   `json:"node_id"`
	Name          string   `json:"name"`
	FullName      string   `json:"full_name"`
	Owner         userJSON `json:"owner"`
	DefaultBranch string   `json:"default_branch"`
}

func (s *Server) repository(owner string, id int64) *repositoryJSON {
	return &repositoryJSON{id, nodeID, Name, owner + "/" + Name, user(owner), s.options.DefaultBranch}
}

func (s *Server) getRepository(*request) response {
	return reply(http.StatusOK, s.repository(Owner, RepositoryID))
}
