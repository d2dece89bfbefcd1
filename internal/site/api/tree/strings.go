package tree

import "sync"

// Strings keeps one copy of each text. Nine in ten descriptions of an API are the
// same in the next version. Its zero value is ready, and it is safe for concurrent use.
type Strings struct {
	shards [32]struct {
		mu    sync.Mutex
		texts map[uint64]string
	}
}

func (s *Strings) intern(text []byte, hash uint64) string {
	shard := &s.shards[hash%uint64(len(s.shards))]
	shard.mu.Lock()
	defer shard.mu.Unlock()
	if known := shard.texts[hash]; known == string(text) {
		return known
	}
	if shard.texts == nil {
		shard.texts = map[uint64]string{}
	}
	kept := string(text)
	shard.texts[hash] = kept
	return kept
}
