package graph

import "almanac/internal/site/kubernetes"

// ThingType is a sort of thing that has a page of its own.
type ThingType string

// The types of thing.
const (
	PR         ThingType = "pr"
	SIG        ThingType = "sig"
	Area       ThingType = "area" // stands in for SIG in a project that has none
	Author     ThingType = "author"
	KEP        ThingType = "kep"
	Gate       ThingType = "gate"
	Flag       ThingType = "flag"
	Metric     ThingType = "metric"
	CVE        ThingType = "cve"
	Dependency ThingType = "dependency"
)

// Kind is a row of the table of the kinds of thing: all that routes, lists, search and
// the browser's scripts need to know of one.
type Kind struct {
	Type   ThingType
	Folder string // the first element of its URLs, and a topic's key in the links file
	Nested bool   // the slashes of a key are folders
	Prefix string // what stands before a key in a name

	Numbers   int      // a name is its Type and so many numbers, as CVE-2023-2728 is
	Addresses []string // what stands before that number in a URL of another site

	One, Many string // in a sentence
	Label     string // of one, on its own
	Title     string // of the list of all
	Short     string // in a menu
	Finds     string // what a search for its name finds, if that is worth an example

	Code    bool   // its names are identifiers
	Common  bool   // a name alone does not say what it is, so a title adds that
	Topic   bool   // a change is about it, whereas a SIG or an author only makes the change
	Group   bool   // notes are filed under it, and can be filtered by it
	Example bool   // the home page shows a recent one, as an example of what has a page
	Tone    string // of its badge
	Menu    int    // its place in the site's menu, from 1, if it has one
	Search  int    // its place among the classes of search results
}

// Kinds is the table of the kinds of thing, in the order in which pages show them.
var Kinds = []Kind{
	{Type: SIG, Folder: "sigs", One: "SIG", Many: "SIGs", Label: "SIG", Title: "SIGs", Short: "SIGs", Finds: "A SIG",
		Group: true, Menu: 2, Search: 6},
	{Type: Area, Folder: "areas", One: "area", Many: "areas", Label: "Area", Title: "Areas", Short: "Areas",
		Common: true, Group: true, Menu: 3, Search: 7},
	{Type: KEP, Folder: "keps", Prefix: "KEP-", One: "KEP", Many: "KEPs", Label: "KEP", Title: "KEPs", Short: "KEPs", Finds: "A KEP",
		Topic: true, Tone: "amber", Search: 4, Example: true, Numbers: 1, Addresses: kubernetes.KEPPrefixes()},
	{Type: Gate, Folder: "gates", One: "feature gate", Many: "feature gates", Label: "Feature gate", Title: "Feature gates", Short: "Gates", Finds: "A feature gate",
		Code: true, Common: true, Topic: true, Tone: "green", Menu: 1, Search: 1, Example: true},
	{Type: Flag, Folder: "flags", Prefix: "--", One: "flag", Many: "flags", Label: "Flag", Title: "Flags", Short: "Flags", Finds: "A flag",
		Code: true, Common: true, Topic: true, Tone: "green", Search: 2},
	{Type: Metric, Folder: "metrics", One: "metric", Many: "metrics", Label: "Metric", Title: "Metrics", Short: "Metrics", Finds: "A metric",
		Code: true, Common: true, Topic: true, Tone: "green", Search: 3},
	{Type: CVE, Folder: "cves", One: "CVE", Many: "CVEs", Label: "CVE", Title: "CVEs", Short: "CVEs", Finds: "A vulnerability and its fixes",
		Topic: true, Tone: "red", Menu: 4, Search: 5, Example: true, Numbers: 2},
	{Type: Dependency, Folder: "dependencies", Nested: true, One: "dependency", Many: "dependencies", Label: "Dependency", Title: "Dependencies", Short: "Dependencies", Finds: "A dependency",
		Code: true, Topic: true, Search: 8},
	{Type: Author, Folder: "authors", Prefix: "@", One: "author", Many: "authors", Label: "Author", Title: "Authors", Short: "Authors", Finds: "An author",
		Search: 9},
	{Type: PR, Folder: "pr", Prefix: "#", One: "pull request", Many: "pull requests", Label: "Pull request", Title: "Pull requests", Short: "PRs", Finds: "A pull request, by its number or its URL",
		Search: 10, Example: true},
}

// Kind returns the row of a type.
func (t ThingType) Kind() *Kind {
	for i := range Kinds {
		if Kinds[i].Type == t {
			return &Kinds[i]
		}
	}
	panic("no row in Kinds for " + t)
}

// Groups returns the things that notes are filed under, kind by kind.
func (g *Graph) Groups() (groups []*Thing) {
	for _, kind := range Kinds {
		if kind.Group {
			groups = append(groups, g.Things[kind.Type]...)
		}
	}
	return groups
}
