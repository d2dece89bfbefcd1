package kubernetes

// GateFlag is the flag that sets feature gates, as "A=true,B=false".
const GateFlag = "feature-gates"

// The places in users' files that hold more than their schema says. Each is the
// end of a path of keys, in which an object's kind counts as a key. A key in
// place of a kind matches too, as Cluster API's clusterConfiguration does.
// A key that spells a program's name, as kubeletExtraArgs does, needs no row.
var (
	// FlagPlaces has the program that gets the flags: in the configs of kubeadm, Talos, k0s, RKE and Kubespray, and in minikube's --extra-config.
	FlagPlaces = map[string]string{
		"ClusterConfiguration.apiServer.extraArgs":         "kube-apiserver",
		"ClusterConfiguration.controllerManager.extraArgs": "kube-controller-manager",
		"ClusterConfiguration.scheduler.extraArgs":         "kube-scheduler",

		"cluster.apiServer.extraArgs":         "kube-apiserver",
		"cluster.controllerManager.extraArgs": "kube-controller-manager",
		"cluster.scheduler.extraArgs":         "kube-scheduler",
		"cluster.proxy.extraArgs":             "kube-proxy",

		"ClusterConfig.spec.api.extraArgs":               "kube-apiserver",
		"ClusterConfig.spec.controllerManager.extraArgs": "kube-controller-manager",
		"ClusterConfig.spec.scheduler.extraArgs":         "kube-scheduler",

		"services.kube-api.extra_args":        "kube-apiserver",
		"services.kube-controller.extra_args": "kube-controller-manager",
		"services.scheduler.extra_args":       "kube-scheduler",

		"kube_kubeadm_apiserver_extra_args":  "kube-apiserver",
		"kube_kubeadm_controller_extra_args": "kube-controller-manager",
		"kube_kubeadm_scheduler_extra_args":  "kube-scheduler",

		"extra-config.apiserver":          "kube-apiserver",
		"extra-config.controller-manager": "kube-controller-manager",
		"extra-config.scheduler":          "kube-scheduler",
		"extra-config.kubelet":            "kubelet",
		"extra-config.kubeadm":            "kubeadm",
	}

	// FieldPlaces has the program whose flags kops spells as fields.
	FieldPlaces = map[string]string{
		"Cluster.spec.kubeAPIServer":         "kube-apiserver",
		"Cluster.spec.kubeControllerManager": "kube-controller-manager",
		"Cluster.spec.kubeScheduler":         "kube-scheduler",
		"Cluster.spec.kubeProxy":             "kube-proxy",
		"Cluster.spec.kubelet":               "kubelet",
		"Cluster.spec.masterKubelet":         "kubelet",
		"InstanceGroup.spec.kubelet":         "kubelet",
	}

	// GatePlaces has a program that gets the gates: in the configs of kubeadm, kind, kops and Kubespray, and from minikube.
	GatePlaces = map[string]string{
		"ClusterConfiguration.featureGates": "kubeadm",
		"Cluster.featureGates":              "kube-apiserver",
		"masterKubelet.featureGates":        "kubelet",
		"minikube.feature-gates":            "kube-apiserver",
		"kube_feature_gates":                "kube-apiserver",
		"kube_controller_feature_gates":     "kube-controller-manager",
	}

	// FilePlaces hold the text of a file, or a list of such, or a map of them by name.
	FilePlaces = []string{
		"ConfigMap.data", "Secret.stringData", "GrafanaDashboard.spec.json",
		"kubeadmConfigPatches", "preKubeadmCommands", "postKubeadmCommands", "files.content", "write_files.content", "runcmd",
	}

	// EncodedPlaces hold a map of files in base64.
	EncodedPlaces = []string{"Secret.data", "ConfigMap.binaryData"}

	// PatchPlaces hold Kustomize's patches, or the paths of their files.
	PatchPlaces = []string{"patches.patch", "patches.path", "patchesStrategicMerge"}

	// ServerFields are written by a server, which ignores them in a file.
	ServerFields = []string{"managedFields", "selfLink"}

	// IgnoredPlaces describe settings, and set none.
	IgnoredPlaces = []string{"openAPIV3Schema", "metadata.managedFields"}
)
