package api

// Schedule returns the kind as the newest version that plans its deprecation or removal
// has it, or nil. Often only one version is read from source code, which alone says so.
func (th *TypeHistory) Schedule() *Kind {
	for _, t := range th.Versions {
		if k := t.Kind; k != nil && (!k.RemovedIn.IsZero() || !k.DeprecatedIn.IsZero()) {
			return k
		}
	}
	return nil
}
