//go:build !(linux || darwin) || portable

package output

func readSeal(string) []byte { return nil }

func writeSeal(string, []byte) {}
