package kubernetes

// shortNames has what kubectl calls the built-in kinds. Their schemas, unlike a CRD, do not say.
var shortNames = map[string]map[string]string{
	"core": {
		"ComponentStatus": "cs", "ConfigMap": "cm", "Endpoints": "ep", "Event": "ev", "Namespace": "ns",
		"Node": "no", "PersistentVolume": "pv", "PersistentVolumeClaim": "pvc", "Pod": "po", "ReplicationController": "rc",
		"ResourceQuota": "quota", "Service": "svc", "ServiceAccount": "sa",
	},
	"apiextensions.k8s.io": {"CustomResourceDefinition": "crd"},
	"apps":                 {"DaemonSet": "ds", "Deployment": "deploy", "ReplicaSet": "rs", "StatefulSet": "sts"},
	"autoscaling":          {"HorizontalPodAutoscaler": "hpa"},
	"batch":                {"CronJob": "cj"},
	"certificates.k8s.io":  {"CertificateSigningRequest": "csr"},
	"networking.k8s.io":    {"Ingress": "ing", "NetworkPolicy": "netpol"},
	"policy":               {"PodDisruptionBudget": "pdb", "PodSecurityPolicy": "psp"},
	"scheduling.k8s.io":    {"PriorityClass": "pc"},
	"storage.k8s.io":       {"StorageClass": "sc", "VolumeAttributesClass": "vac"},
}

// ShortName returns the short name of a built-in kind, or "". The group of Pod is "core".
func ShortName(group, kind string) string { return shortNames[group][kind] }
