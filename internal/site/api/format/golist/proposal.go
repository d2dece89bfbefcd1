package golist

// ProposalURL returns the page of a proposal that a list cites, for a site that names no repository.
func ProposalURL(number string) string { return "https://go.dev/issue/" + number }
