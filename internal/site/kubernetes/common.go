package kubernetes

import (
	"strings"

	"almanac/internal/site/api"
)

// common describes a type of k8s.io/apimachinery. A field's name ends in "!" if it is required.
type common struct {
	value, description string
	fields             [][3]string // name, type, description
}

// TypeMeta is the key of the type that gives a kind its apiVersion and kind.
const TypeMeta = "meta/v1/TypeMeta"

var commonTypes = map[string]common{
	TypeMeta: {description: "Says what an object is.", fields: [][3]string{
		{"apiVersion", "string", "The group and version of the schema that the object follows."},
		{"kind", "string", "The kind of resource that the object is."}}},
	"meta/v1/ObjectMeta": {description: "The metadata that every stored object has.", fields: [][3]string{
		{"name", "string", "The object's name, unique among those of its kind in its namespace."},
		{"generateName", "string", "A prefix from which the server makes a unique name, if none is given."},
		{"namespace", "string", "The namespace that holds the object. Empty for kinds that belong to the whole cluster."},
		{"selfLink", "string", "Deprecated: servers no longer fill it in."},
		{"uid", "string", "An identifier from the server that no other object ever has. Read-only."},
		{"resourceVersion", "string", "An opaque value that changes with every write, for watches and for detecting conflicts. Read-only."},
		{"generation", "int64", "Counts the changes to the desired state. Read-only."},
		{"creationTimestamp", "Time", "When the server created the object. Read-only."},
		{"deletionTimestamp", "Time", "When the object is due to be removed; set once its deletion is requested. Read-only."},
		{"deletionGracePeriodSeconds", "int64", "How long the object has to shut down before it is removed. Read-only."},
		{"labels", "map", "Keys and values by which objects are grouped and selected."},
		{"annotations", "map", "Keys and values that tools store on the object. They cannot be selected by."},
		{"ownerReferences", "[]OwnerReference", "The objects that this one depends on. It is collected when all of them are gone."},
		{"finalizers", "[]string", "Clean-up steps that must all be removed from this list before the object is deleted."},
		{"managedFields", "[]ManagedFieldsEntry", "Which client set which fields, for server-side apply."}}},
	"meta/v1/ListMeta": {description: "The metadata of a list.", fields: [][3]string{
		{"selfLink", "string", "Deprecated: servers no longer fill it in."},
		{"resourceVersion", "string", "The version of the collection at which it was read. Read-only."},
		{"continue", "string", "A token that fetches the next page, if there is one."},
		{"remainingItemCount", "int64", "About how many items the later pages hold."}}},
	"meta/v1/OwnerReference": {description: "Identifies an object that owns another.", fields: [][3]string{
		{"apiVersion!", "string", "The owner's group and version."},
		{"kind!", "string", "The owner's kind."},
		{"name!", "string", "The owner's name."},
		{"uid!", "string", "The owner's UID."},
		{"controller", "boolean", "Whether this owner is the one that manages the object."},
		{"blockOwnerDeletion", "boolean", "Whether deleting the owner in the foreground waits for this object."}}},
	"meta/v1/ManagedFieldsEntry": {description: "The fields that one client manages.", fields: [][3]string{
		{"manager", "string", "The client's name."},
		{"operation", "string", "How it set the fields: Apply or Update."},
		{"apiVersion", "string", "The version in which the fields are spelled."},
		{"time", "Time", "When the entry last changed."},
		{"fieldsType", "string", "The format of the set of fields, always FieldsV1."},
		{"fieldsV1", "FieldsV1", "The set of fields."},
		{"subresource", "string", "The subresource through which they were set, if any."}}},
	"meta/v1/LabelSelector": {description: "Selects objects by their labels. All its terms must hold; an empty one selects everything.", fields: [][3]string{
		{"matchLabels", "map", "Labels that must have exactly these values."},
		{"matchExpressions", "[]LabelSelectorRequirement", "Further conditions on labels."}}},
	"meta/v1/LabelSelectorRequirement": {description: "One condition on a label.", fields: [][3]string{
		{"key!", "string", "The label."},
		{"operator!", "string", "In, NotIn, Exists or DoesNotExist."},
		{"values", "[]string", "What In and NotIn compare with; empty for the other operators."}}},
	"meta/v1/Condition": {description: "One aspect of an object's state.", fields: [][3]string{
		{"type!", "string", "The aspect, such as Ready."},
		{"status!", "string", "True, False or Unknown."},
		{"observedGeneration", "int64", "The generation of the object that the condition was computed for."},
		{"lastTransitionTime!", "Time", "When the status last changed."},
		{"reason!", "string", "Why it changed, as one CamelCase word for programs."},
		{"message!", "string", "Why it changed, for people."}}},
	"meta/v1/FieldsV1":     {value: "object", description: "A set of fields, written as a tree of their paths."},
	"meta/v1/Time":         {value: "date-time", description: "A moment, to the second, in RFC 3339 form."},
	"meta/v1/MicroTime":    {value: "date-time", description: "A moment, to the microsecond, in RFC 3339 form."},
	"meta/v1/Duration":     {value: "string", description: "A length of time, such as `90s` or `1h30m`."},
	"resource/Quantity":    {value: "string", description: "An amount with an optional suffix, such as `500m`, `2` or `64Mi`."},
	"intstr/IntOrString":   {value: api.IntOrString, description: "A number or a string, such as a port's number or name."},
	"runtime/RawExtension": {value: "object", description: "An embedded object of any shape."},
}

// commonStrings are named strings that get no page.
var commonStrings = map[string]bool{"types/UID": true, "types/NodeName": true, "meta/v1/ConditionStatus": true}

// Common returns the schema of a type that all Kubernetes APIs share, by its key.
func Common(key string) (api.Schema, bool) {
	if commonStrings[key] {
		return api.Schema{Type: "string"}, true
	}
	if _, ok := commonTypes[key]; !ok {
		return api.Schema{}, false
	}
	return api.Schema{Type: key[strings.LastIndexByte(key, '/')+1:], Ref: key}, true
}

// CommonType returns a new copy of a shared type, or nil.
func CommonType(key string) *api.Type {
	c, ok := commonTypes[key]
	if !ok {
		return nil
	}
	i := strings.LastIndexByte(key, '/')
	pkg := Package{Path: key[:i]}
	if pkg.Path == "meta/v1" {
		pkg = InGroup("meta", "v1")
	}
	t := pkg.NewType(key[:i]+"."+key[i+1:], key[i+1:])
	t.Description = c.description
	if c.value != "" {
		t.Form, t.Schema = api.Value, commonSchema(c.value)
	}
	for _, f := range c.fields {
		name, required := strings.CutSuffix(f[0], "!")
		t.Fields = append(t.Fields, &api.Field{Name: name, Required: required, Schema: *commonSchema(f[1]),
			Description: f[2], Deprecated: strings.HasPrefix(f[2], "Deprecated")})
	}
	return t
}

func commonSchema(spelling string) *api.Schema {
	if elem, ok := strings.CutPrefix(spelling, "[]"); ok {
		return &api.Schema{Type: "array", Elem: commonSchema(elem)}
	}
	if s, ok := Common("meta/v1/" + spelling); ok {
		return &s
	}
	switch spelling {
	case "map":
		return &api.Schema{Type: "map", Elem: &api.Schema{Type: "string"}}
	case "int64":
		return &api.Schema{Type: "integer", Format: spelling}
	case "date-time":
		return &api.Schema{Type: "string", Format: spelling}
	}
	return &api.Schema{Type: spelling}
}

// Complete adds the shared types that the given ones refer to and lack. A
// reference to any other missing type becomes a plain name.
func Complete(types []*api.Type) []*api.Type {
	have := make(map[string]bool, len(types))
	for _, t := range types {
		have[t.Key()] = true
	}
	need := func(s *api.Schema) {
		if s = s.Leaf(); s.Ref == "" || have[s.Ref] {
			return
		}
		if t := CommonType(s.Ref); t != nil {
			types, have[s.Ref] = append(types, t), true
		} else {
			s.Ref = ""
		}
	}
	for i := 0; i < len(types); i++ {
		if s := types[i].Schema; s != nil {
			need(s)
		}
		for f := range types[i].AllFields() {
			need(&f.Schema)
		}
	}
	return types
}
