package compat_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"almanac/internal/site/api/compat"
)

func TestKinds(t *testing.T) {
	table(t, "a.yaml", func(s string) string {
		spec, version, _ := strings.Cut(s, " | ")
		return crd(spec, version, "")
	}, [][3]string{
		{"names: {kind: W, plural: ws} | served: true", "names: {kind: W, plural: wz} | served: true", "!resource"},
		{"names: {kind: W, shortNames: [w]} | served: true", "names: {kind: W} | served: true", "!resource"},
		{"names: {kind: W} | served: true", "names: {kind: W, shortNames: [w], singular: w, listKind: WList} | served: true", "resource"},
		{"names: {kind: W} | served: true", "names: {kind: W}, scope: Cluster | served: true", "!resource"},
		{"names: {kind: W} | subresources: {status: {}}", "names: {kind: W} | served: true", "!resource"},
		{"names: {kind: W} | served: true", "names: {kind: W} | subresources: {scale: {specReplicasPath: .spec.n}}", "resource"},
		{"names: {kind: W} | additionalPrinterColumns: [{name: A}]", "names: {kind: W} | additionalPrinterColumns: [{name: A, priority: 1}]", "other"},
		{"names: {kind: W} | storage: true", "names: {kind: W} | storage: false", "resource"},
		{"names: {kind: W} | served: true", "names: {kind: W} | served: false", "!served"},
		{"names: {kind: W} | served: true", "names: {kind: W}, conversion: {strategy: Webhook} | served: true", "other"},
	})
}

func TestSpecIsSentAndStatusReceived(t *testing.T) {
	list := func(s string) string { return "spec: {type: array, " + s + "}" }
	table(t, "a.yaml", kindWith, [][3]string{
		{"spec: {properties: {a: {}}}", "spec: {properties: {a: {}}, required: [a]}", "!spec.a required"},
		{"spec: {properties: {a: {default: 1}}}", "spec: {properties: {a: {default: 1}}, required: [a]}", "spec.a required"},
		{"spec: {enum: [a]}", "spec: {enum: [a, b]}", "spec enum"},
		{"spec: {additionalProperties: {type: string}}", "spec: {type: object}", "!spec type"},
		{"spec: {type: object}", "spec: {additionalProperties: {type: string}}", "spec type"},
		{"spec: {x-kubernetes-validations: [{rule: r}]}", "spec: {x-kubernetes-validations: [{rule: r, optionalOldSelf: true}]}", "?spec other"},
		{"spec: {type: object, additionalProperties: true}", "spec: {type: object}", "!spec type"},
		{"spec: {default: 1}", "spec: {default: 2}", "!spec default"},
		{"status: {properties: {a: {}}}", "status: {properties: {a: {maxLength: 3}, b: {}}, required: [a, b]}", "status.a required; status.a limits; status.b added"},
		{"status: {properties: {a: {}}, required: [a]}", "status: {properties: {a: {}}}", "!status.a required"},
		{"spec: {properties: {status: {}}}", "spec: {properties: {status: {maxLength: 3}}}", "!spec.status limits"},
		{list(""), list("x-kubernetes-list-type: atomic"), ""},
		{list(""), list("x-kubernetes-list-type: set"), "!spec limits"},
		{list("x-kubernetes-list-type: set"), list(""), "!spec limits"},
		{"spec: {type: object}", "spec: {type: object, x-kubernetes-map-type: granular}", ""},
		{"spec: {type: object}", "spec: {type: object, x-kubernetes-map-type: atomic}", "!spec limits"},
		{"spec: {type: object, x-kubernetes-preserve-unknown-fields: true}", "spec: {type: object}", "!spec limits"},
		{"spec: {properties: {a: {}, b: {}}, oneOf: [{required: [a]}, {required: [b]}]}",
			"spec: {properties: {a: {}, b: {}, c: {}}, oneOf: [{required: [c]}, {required: [b]}, {required: [a]}]}", "spec limits; spec.c added"},
	})
}

func TestRules(t *testing.T) {
	for _, row := range [][3]string{
		{"self.mode == 'a'", "self.mode=='a'", ""},
		{"self.mode == 'a'", "self.mode == 'a' || self.mode == 'b'", "spec rules"},
		{"self.mode == 'a' || self.mode == 'b'", "self.mode == 'a'", "?spec rules"},
		{"self.mode in ['a']", "self.mode in ['b', 'a']", "spec rules"},
		{"self.n > 1 && self.n < 5", "self.n < 9", "spec rules"},
		{"size(self.mode) <= 9", "size(self.mode) <= 5", "?spec rules"},
		{"self.n > 1", "has(self.n) ? self.n > 1 : true", "spec rules"},
		{"self.n > 1", "1 < self.n", "spec rules"},
		{"self.n > 1", "1 > self.n", "?spec rules"},
		{"size(self.mode) <= 5", "self.mode.size() <= 9", "spec rules"},
		{"self.n > 1", "true", "spec rules"},
		{"true", "has(self.fresh)", "!spec rules"},
		{"true", "!has(self.fresh) || self.n > 1", "spec rules"},
		{"true", "!(has(self.fresh) && has(self.n))", "spec rules"},
		{"true", "self.mode == 'c' ? has(self.fresh) : true", "spec rules"},
		{"true", "self.mode == 'b' ? has(self.fresh) : true", "?spec rules"},
		{"true", "self.list.all(x, !has(x.fresh))", "spec rules"},
		{"true", "self.list.filter(x, has(x.fresh)).size() <= 1", "spec rules"},
		{"true", "has(self.fresh) || has(self.list)", "spec rules"},
		{"true", "[has(self.n),has(self.fresh)].filter(x,x==true).size() <= 1", "spec rules"},
		{"true", "[has(self.n),has(self.mode)].filter(x,x==true).size() <= 1", "?spec rules"},
		{"(has(self.n)?1:0)+(has(self.mode)?1:0) == 1", "(has(self.fresh)?1:0)+(has(self.mode)?1:0)+(has(self.n)?1:0) == 1", "spec rules"},
		{"true", "self.mode != '&& || )' ((", "?spec rules"},
	} {
		file := func(rule, fresh, modes string) string {
			return kindWith("spec: {required: [list], properties: {n: {}, mode: {enum: [a, b" + modes + "]}, list: {items: {properties: {k: {}" + fresh + "}}}" + fresh +
				`}, x-kubernetes-validations: [{rule: "` + rule + `", message: The message}]}`)
		}
		a := load(t, "a.yaml", file(row[0], "", ""), file(row[1], ", fresh: {}", ", c"))
		got := slices.DeleteFunc(strings.Split(brief(a), "; "), func(line string) bool { return !strings.HasSuffix(line, "rules") })
		if strings.Join(got, "") != row[2] || a.Changes[0].Breaking && !strings.Contains(a.Changes[0].Why, "The message") {
			t.Errorf("%s to %s: got %q, since %s", row[0], row[1], got, a.Changes[0].Why)
		}
	}
}

func FuzzRules(f *testing.F) {
	f.Add("self.a ? (self.b.all(x, !has(x.c))) : self.d in ['e']", "self.b.filter(x, x > 1).size() <= 1 && !(a != b)")
	f.Add("? : ( ] !", "in [ ] . size ( ) == ''")
	f.Fuzz(func(t *testing.T, before, after string) {
		file := func(rule string) string {
			return kindWith("spec: {x-kubernetes-validations: [{rule: " + strconv.QuoteToASCII(strings.ReplaceAll(strings.ToValidUTF8(rule, ""), "{{", "")) + "}]}")
		}
		if a := load(t, "a.yaml", file(before), file(after)); before == after && brief(a) != "" {
			t.Errorf("differs from itself: %s", brief(a))
		}
	})
}

func TestAChangeReachesTheKindsThatHoldItsType(t *testing.T) {
	text := document("components: {schemas: {io.k8s.api.a.v1.Pod: {properties: {spec: {$ref: '@io.k8s.api.a.v1.Spec'}}, x-kubernetes-group-version-kind: [{group: a, version: v1}]},",
		"  io.k8s.api.a.v1.Fleet: {properties: {pods: {items: {$ref: '@io.k8s.api.a.v1.Pod'}}}, x-kubernetes-group-version-kind: [{group: a, version: v1}]},",
		"  io.k8s.api.a.v1.Spec: {type: object}}}")
	var reach compat.Reach
	if got := reach.Kinds(load(t, "a.yaml", text, text).Type("a/v1/Spec")); !slices.Equal(got, []string{"Fleet", "Pod"}) {
		t.Errorf("got %v", got)
	}
}
