package source

// Reached returns the names of the files that were looked for from f, as by a
// $ref, and whether any of them has changed, come or gone since.
func (f *File) Reached() (names []string, changed bool) {
	stamps := f.siblings.all()
	for path := range stamps {
		sibling, _ := f.root.describe(path) // one that is missing has a name too
		names = append(names, sibling.Name)
	}
	return names, cached{siblings: []map[string]string{stamps}}.siblingsChanged([]*File{f})
}
