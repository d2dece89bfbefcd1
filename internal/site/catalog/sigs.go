package catalog

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/site/diag"
	"almanac/internal/site/source"
	"almanac/internal/site/yamlnode"
)

// SIG is a special interest group.
type SIG struct {
	Label       string // "api-machinery"
	Name        string // "API Machinery"
	Mission     string // Markdown
	Chairs      []Person
	TechLeads   []Person
	Slack       string
	MailingList string
	Subprojects []string
}

// Person is a lead of a SIG.
type Person struct{ Handle, Name string }

func loadSIGs(files []*source.File, cache *source.Cache, problems *diag.List) (sigs []*SIG) {
	lists := parseEach("sigs", files, cache, problems, parseSIGs)
	for _, i := range newestFirst(files) {
		sigs = append(sigs, lists[i]...)
	}
	slices.SortStableFunc(sigs, func(a, b *SIG) int { return cmp.Compare(a.Label, b.Label) })
	return slices.CompactFunc(sigs, func(a, b *SIG) bool { return a.Label == b.Label })
}

func parseSIGs(f *source.File, text []byte, problems *diag.List) (sigs []*SIG) {
	for _, n := range entries(f, text, "sigs", `a list under "sigs:", each with a name and a label`, problems) {
		sig := &SIG{
			Label:       sigLabel(cmp.Or(field(n, "label"), field(n, "dir"), field(n, "name"))),
			Mission:     field(n, "mission_statement"),
			Chairs:      people(n, "chairs"),
			TechLeads:   people(n, "tech_leads"),
			Slack:       field(n, "contact", "slack"),
			MailingList: field(n, "contact", "mailing_list"),
		}
		if sig.Label == "" {
			problems.Warn(f.Pos(n.Line), "this SIG has no name", `give it a "name:" and a "label:"`)
			continue
		}
		sig.Name = strings.TrimPrefix(cmp.Or(field(n, "name"), sig.Label), "SIG ")
		for _, sub := range yamlnode.Items(n, "subprojects") {
			if name := field(sub, "name"); name != "" {
				sig.Subprojects = append(sig.Subprojects, name)
			}
		}
		sigs = append(sigs, sig)
	}
	return sigs
}

func people(sig *yamlnode.Node, role string) (found []Person) {
	for _, n := range yamlnode.Items(sig, "leadership", role) {
		if p := (Person{strings.TrimPrefix(field(n, "github"), "@"), field(n, "name")}); p != (Person{}) {
			found = append(found, p)
		}
	}
	return found
}

// sigLabel turns "sig-api-machinery", "sig/node" or "API Machinery" into a label.
func sigLabel(name string) string {
	label := strings.Join(strings.Fields(strings.ToLower(name)), "-")
	return strings.TrimPrefix(strings.TrimPrefix(label, "sig-"), "sig/")
}
