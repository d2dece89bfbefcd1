package kubernetes

// KEPAddresses are the parts of an address that a KEP's number follows. An issue is
// not Sure to be one: a KEP has its issue's number, but not every issue has a KEP.
var KEPAddresses = []struct {
	Prefix string
	Sure   bool
}{{"kep.k8s.io/", true}, {"features.k8s.io/", false}, {"/enhancements/issues/", false}, {"/features/issues/", false}}

// KEPPrefixes returns the prefixes of KEPAddresses.
func KEPPrefixes() (prefixes []string) {
	for _, address := range KEPAddresses {
		prefixes = append(prefixes, address.Prefix)
	}
	return prefixes
}
