package upgradepage

import (
	"almanac/internal/site/upgrade"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/site/upgrade/usage/prepare"
)

// rules returns what the page and "almanac upgrade --site" check a reader's files by.
func (m *Maker) rules(stamp string) *usage.Rules {
	rules := prepare.Rules(m.Graph, m.Config.Title, m.checklist.Site.Repo, m.planner(), func(e *upgrade.Entry) (markdown, html string) {
		return string(m.checklist.AppendEntry(nil, e)), string(m.item(e))
	})
	rules.Stamp = stamp
	return rules
}
