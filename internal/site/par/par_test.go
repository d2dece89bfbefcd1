package par

import (
	"strings"
	"testing"
)

func TestMapKeepsTheOrder(t *testing.T) {
	items := make([]int, 1000)
	for i := range items {
		items[i] = i
	}
	for i, got := range Map(items, func(n int) int { return n * n }) {
		if got != i*i {
			t.Fatalf("item %d is %d", i, got)
		}
	}
}

func TestAWorkersPanicReachesTheCallerWithItsStack(t *testing.T) {
	defer func() {
		p, ok := recover().(*Panic)
		if !ok || p.Value != "fault" || !strings.Contains(string(p.Stack), "par_test.go") {
			t.Errorf("got %v", p)
		}
	}()
	Do(func() { Each(3, func(int) { panic("fault") }) })
}

func TestMemoGivesEveryCallerOneValue(t *testing.T) {
	var m Memo[int, *int]
	got := Map(make([]int, 100), func(key int) *int {
		return m.Get(key, func() *int { return new(*m.Get(key+1, func() *int { return new(7) })) })
	})
	for _, value := range got {
		if value != got[0] || *value != 7 {
			t.Fatal("callers got different values")
		}
	}
}
