package kubernetes

// GateFlag is the flag that sets feature gates, as "A=true,B=false".
const GateFlag = "feature-gates"

// The places in users' files that hold more than their schema says. Each is the
// end of a path of keys, in which an object's kind counts as a key. A key in
// place of a kind matches too, as Cluster API's clusterConfiguration does.
var (
	// FlagPlaces has the program that gets the flags: in kubeadm's, Talos' and k3s' configs.
	FlagPlaces = map[string]string{
		"ClusterConfiguration.apiServer.extraArgs":         "kube-apiserver",
		"ClusterConfiguration.controllerManager.extraArgs": "kube-controller-manager",
		"ClusterConfiguration.scheduler.extraArgs":         "kube-scheduler",
		"kubeletExtraArgs":                                 "kubelet",

		"cluster.apiServer.extraArgs":         "kube-apiserver",
		"cluster.controllerManager.extraArgs": "kube-controller-manager",
		"cluster.scheduler.extraArgs":         "kube-scheduler",
		"cluster.proxy.extraArgs":             "kube-proxy",

		"kube-apiserver-arg":          "kube-apiserver",
		"kube-controller-manager-arg": "kube-controller-manager",
		"kube-scheduler-arg":          "kube-scheduler",
		"kube-proxy-arg":              "kube-proxy",
		"kubelet-arg":                 "kubelet",
	}

	// GatePlaces has a program that gets the gates: in kubeadm's and kind's configs.
	GatePlaces = map[string]string{
		"ClusterConfiguration.featureGates": "kubeadm",
		"Cluster.featureGates":              "kube-apiserver",
	}

	// FilePlaces hold the text of a file, or a list of such, or a map of them by name.
	FilePlaces = []string{
		"ConfigMap.data", "Secret.stringData", "kubeadmConfigPatches", "preKubeadmCommands", "postKubeadmCommands",
		"files.content", "write_files.content", "GrafanaDashboard.spec.json",
	}

	// IgnoredPlaces describe settings, and set none.
	IgnoredPlaces = []string{"openAPIV3Schema", "metadata.managedFields"}
)
