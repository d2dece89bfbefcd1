format: 1

# Kubernetes 1.16 stopped serving these kinds, but its schema had them until 1.18. See
# https://kubernetes.io/docs/reference/using-api/deprecation-guide/#v1-16
removed:
  - {kind: extensions/v1beta1 DaemonSet, in: v1.16, use: apps/v1}
  - {kind: extensions/v1beta1 Deployment, in: v1.16, use: apps/v1}
  - {kind: extensions/v1beta1 ReplicaSet, in: v1.16, use: apps/v1}
  - {kind: extensions/v1beta1 NetworkPolicy, in: v1.16, use: networking.k8s.io/v1}
  - {kind: extensions/v1beta1 PodSecurityPolicy, in: v1.16, use: policy/v1beta1}
  - {kind: apps/v1beta1 Deployment, in: v1.16, use: apps/v1}
  - {kind: apps/v1beta1 ReplicaSet, in: v1.16, use: apps/v1}
  - {kind: apps/v1beta1 StatefulSet, in: v1.16, use: apps/v1}
  - {kind: apps/v1beta2 DaemonSet, in: v1.16, use: apps/v1}
  - {kind: apps/v1beta2 Deployment, in: v1.16, use: apps/v1}
  - {kind: apps/v1beta2 ReplicaSet, in: v1.16, use: apps/v1}
  - {kind: apps/v1beta2 StatefulSet, in: v1.16, use: apps/v1}
