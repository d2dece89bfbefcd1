//go:build !linux && !darwin

package output

func readSeal(string) []byte { return nil }

func writeSeal(string, []byte) {}
