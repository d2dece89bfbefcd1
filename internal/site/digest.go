package site

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/zeebo/xxh3"
)

// Digest sums up all that decides the bytes of the site: the program, the config
// and the sources. It returns "" where one of them is not known for sure.
func (s *Site) Digest() string {
	program, sources := programDigest(), s.Sources.Digest()
	cfg, err := json.Marshal(s.Config)
	if err != nil || program == "" || sources == "" {
		return ""
	}
	return fmt.Sprintf("%q %q %s", program, sources, cfg)
}

var programDigest = sync.OnceValue(func() string {
	name, err := os.Executable()
	if err != nil {
		return ""
	}
	f, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	hash := xxh3.New()
	if _, err := io.Copy(hash, f); err != nil {
		return ""
	}
	return fmt.Sprint(hash.Sum128())
})
