package graph

type corrections struct{}

func (c *corrections) correctNote(*Note, *findings) {}
