package export

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"almanac/internal/site/graph"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade"
)

// StoredItem is an item of a report's JSON as a built site keeps it. A note has no
// List, which depends on the upgrade, and only the URL of what its release's JSON has.
type StoredItem struct {
	List  string         `json:"list,omitzero"`
	Value jsontext.Value `json:"value"`
}

// Store returns the item of an entry.
func Store(e *upgrade.Entry) (item StoredItem, err error) {
	if e.Note == nil {
		list, value := ReportItem(e)
		data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
		return StoredItem{list, data}, err
	}
	stub := func(n *graph.Note) Note { return Note{URL: route.Note(n)} }
	item.Value, err = json.Marshal(newNoteJSON(e, stub), jsontext.AllowInvalidUTF8(true), json.OmitZeroStructFields(true))
	return item, err
}

// Restore is ReportItem for a stored item in some part. It gets notes by their URLs.
func (s StoredItem) Restore(part upgrade.Part, note func(url string) Note) (list string, value any, err error) {
	if s.List != "" {
		return s.List, s.Value, nil
	}
	var n noteJSON
	if err := json.Unmarshal(s.Value, &n); err != nil {
		return "", nil, err
	}
	n.Note = note(n.URL)
	for i, also := range n.Also {
		n.Also[i] = note(also.URL)
	}
	return noteList(part), n, nil
}
