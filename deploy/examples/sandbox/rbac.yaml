# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sandbox
  namespace: default
  labels:
    app.kubernetes.io/name: sandbox
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: default:sandbox
  labels:
    app.kubernetes.io/name: sandbox
rules:
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [sandboxes.example.com, snapshots.example.com, trafficpolicies.example.com]
    verbs: [get, create, patch]
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - apiGroups: [example.com]
    resources: [trafficpolicies]
    verbs: [get, list, watch]
  - apiGroups: [example.com]
    resources: [snapshots]
    verbs: [get, list, watch, create, patch]
  - apiGroups: [example.com]
    resources: [sandboxes]
    verbs: [get, list, watch, patch, delete]
  - apiGroups: [example.com]
    resources: [sandboxes/finalizers, trafficpolicies/finalizers]
    verbs: [update]
  - apiGroups: [example.com]
    resources: [sandboxes/status, snapshots/status, trafficpolicies/status]
    verbs: [update, patch]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: default:sandbox
  labels:
    app.kubernetes.io/name: sandbox
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: default:sandbox
subjects:
  - kind: ServiceAccount
    name: sandbox
    namespace: default
