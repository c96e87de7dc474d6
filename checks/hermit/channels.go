package hermit

import (
	_ "time/tzdata" // the image has no zone files

	"github.com/dreamcheck/dreamcheck/report"
)

func (st *state) readChannels() {
	st.Channels = []report.Channel{}
	for name, v := range st.settings.Get("channels").Fields() {
		if !v.IsMap() { // "primary" only names one
			continue
		}
		c := report.Channel{Name: st.clean(name), State: "ready"}
		st.examine(idChannels, configName)
		switch allowed := v.Get("allowed_users"); {
		case v.Get("enabled").IsBool(false), allowed.IsList() && allowed.IsEmpty():
			c.State = "disabled"
		case v.Get("default_chat_id").IsEmpty() && v.Get("dm_channel_id").IsEmpty():
			c.State = "not yet paired"
			st.reportBriefly(idChannels, configName, v.Line(), name,
				"has the channel "+c.Name+", which is not yet paired (no chat id — send a message first)", "has a channel that is not yet paired")
		}
		st.Channels = append(st.Channels, c)
	}
}
