package export

import (
	"io/fs"

	"github.com/go-json-experiment/json"
)

// IsSite reports whether a folder holds a site that Almanac built, going by its index of JSON files.
func IsSite(folder fs.FS) bool {
	var index struct {
		Format      int      `json:"format"`
		APIVersions []string `json:"api_versions"`
	}
	data, err := fs.ReadFile(folder, "data/site.json")
	return err == nil && json.Unmarshal(data, &index) == nil && index.Format > 0 && index.APIVersions != nil
}
