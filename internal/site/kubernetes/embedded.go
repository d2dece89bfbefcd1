package kubernetes

import (
	"slices"
	"strings"

	"almanac/internal/site/api"
)

// An operator's API holds copies of Kubernetes' types, whose descriptions speak of
// Kubernetes' gates and KEPs. Those are not the project's own.

// shapes tell the types that a CRD copies without their names: each by two of its fields.
var shapes = [...][2]string{
	{"containers", "restartPolicy"},                // PodSpec
	{"image", "terminationMessagePath"},            // Container
	{"limits", "requests"},                         // ResourceRequirements
	{"fieldRef", "secretKeyRef"},                   // EnvVarSource
	{"httpGet", "tcpSocket"},                       // Probe, LifecycleHandler
	{"runAsUser", "seLinuxOptions"},                // SecurityContext, PodSecurityContext
	{"labelSelector", "topologyKey"},               // PodAffinityTerm, TopologySpreadConstraint
	{"effect", "tolerationSeconds"},                // Toleration
	{"emptyDir", "projected"},                      // Volume
	{"downwardAPI", "serviceAccountToken"},         // VolumeProjection
	{"mountPath", "mountPropagation"},              // VolumeMount
	{"accessModes", "volumeMode"},                  // PersistentVolumeClaimSpec
	{"accessModes", "capacity"},                    // PersistentVolumeClaimStatus
	{"clusterIP", "sessionAffinity"},               // ServiceSpec
	{"backoffLimit", "completions"},                // JobSpec
	{"progressDeadlineSeconds", "template"},        // DeploymentSpec
	{"serviceName", "volumeClaimTemplates"},        // StatefulSetSpec
	{"maxUnavailable", "partition"},                // RollingUpdateStatefulSetStrategy
	{"minAvailable", "unhealthyPodEvictionPolicy"}, // PodDisruptionBudgetSpec
	{"containerResource", "external"},              // MetricSpec
	{"selectPolicy", "stabilizationWindowSeconds"}, // HPAScalingRules
}

// IsCopy reports whether an inline object is a copy of a type of Kubernetes.
func IsCopy(fields []*api.Field) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(fields, func(f *api.Field) bool { return f.Name == name })
	}
	return len(fields) > 1 && slices.ContainsFunc(shapes[:], func(names [2]string) bool { return has(names[0]) && has(names[1]) })
}

// IsOwnType reports whether a type has the name that Kubernetes' OpenAPI files give it.
func IsOwnType(t *api.Type) bool { return strings.HasPrefix(t.ID, idPrefix) }

// BorrowsTypes reports whether an API is another project's: its own types outnumber Kubernetes' kinds.
func BorrowsTypes(types []*api.TypeHistory) bool {
	theirs, others := 0, 0
	for _, h := range types {
		switch t := h.Versions[0]; {
		case t.Kind != nil && IsOwnType(t):
			theirs++
		case !IsOwnType(t) && (t.Kind != nil || t.Format == api.OpenAPI || t.Format == api.JSONSchema):
			others++
		}
	}
	return others > theirs
}
