package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/site/api"
)

func (w *walker) enumValues(old, t *api.Type) {
	before, after := partOf(old).Enum, partOf(t).Enum
	if slices.Equal(before, after) {
		return
	}
	spell := func(v api.EnumValue) string { return v.Value + " = " + v.Number }
	byName, byNumber := map[string]api.EnumValue{}, map[string]api.EnumValue{}
	for _, v := range after {
		byName[v.Value], byNumber[v.Number] = v, v
	}
	known := map[string]bool{}
	for _, v := range before {
		same, hasName := byName[v.Value]
		other, hasNumber := byNumber[v.Number]
		switch known[v.Value] = true; {
		case hasName && same.Number == v.Number:
			w.other(v.Value, v.Description, same.Description)
		case hasName:
			w.add(breach(api.ChangedEnum, spell(v), spell(same), "the other side reads the number as another value"))
		case hasNumber:
			known[other.Value] = true
			w.add(breach(api.ChangedEnum, spell(v), spell(other), "JSON has the old name"))
		default:
			gone := finding{what: api.ChangedEnum, from: v.Value, effect: api.Narrows, also: both}
			number, _ := strconv.ParseInt(v.Number, 10, 64)
			gone.excuse(t.Reserved, number, v.Value)
			w.add(gone)
		}
	}
	var came []string
	for _, v := range after {
		if !known[v.Value] {
			came = append(came, v.Value)
		}
	}
	if len(came) > 0 { // a reader of protobuf expects values that it does not know
		w.add(finding{what: api.ChangedEnum, to: lines(came), effect: api.Widens, spares: both})
	}
}

// isReserved reports whether some ranges together hold another.
func isReserved(ranges [][2]int64, r [2]int64) bool {
	for _, held := range slices.SortedFunc(slices.Values(ranges), func(a, b [2]int64) int { return cmp.Compare(a[0], b[0]) }) {
		if held[0] <= r[0] {
			r[0] = max(r[0], held[1]+1)
		}
	}
	return r[0] > r[1]
}

func (w *walker) reservations(old, r *api.Reserved) {
	if slices.Equal(old.Numbers, r.Numbers) && slices.Equal(old.Names, r.Names) {
		return
	}
	only := func(a, b *api.Reserved) string {
		list := without(a.Names, b.Names)
		for _, numbers := range a.Numbers {
			if !isReserved(b.Numbers, numbers) {
				list = append(list, strings.TrimSuffix(fmt.Sprint(numbers[0], " to ", numbers[1]), fmt.Sprint(" to ", numbers[0])))
			}
		}
		return labelled("reserved ", list)
	}
	f := finding{what: api.ChangedLimits, from: only(old, r), to: only(r, old)}
	if f.from != "" {
		f.also, f.why = both, "old data with that number or name may be read as something new"
	}
	if f.from != f.to {
		w.add(f)
	}
}
