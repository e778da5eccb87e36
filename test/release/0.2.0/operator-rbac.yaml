apiVersion: v1
kind: ServiceAccount
metadata:
  name: operator-blue
  namespace: recorded
  labels:
    app.kubernetes.io/name: operator-blue
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: recorded:operator-blue
  labels:
    app.kubernetes.io/name: operator-blue
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [sites.release.example.com]
    verbs: [get, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: recorded:operator-blue
  labels:
    app.kubernetes.io/name: operator-blue
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: recorded:operator-blue
subjects:
  - kind: ServiceAccount
    name: operator-blue
    namespace: recorded
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: operator-blue
  namespace: recorded
  labels:
    app.kubernetes.io/name: operator-blue
rules:
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [get, create, patch, delete]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [configmaps, services]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [absent.example.com]
    resources: [monitors]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [operator-blue]
    verbs: [get, update]
  - apiGroups: [release.example.com]
    resources: [sites]
    verbs: [get, list, watch, update]
  - apiGroups: [release.example.com]
    resources: [sites/finalizers]
    verbs: [update]
  - apiGroups: [release.example.com]
    resources: [sites/status]
    verbs: [update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: operator-blue
  namespace: recorded
  labels:
    app.kubernetes.io/name: operator-blue
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: operator-blue
subjects:
  - kind: ServiceAccount
    name: operator-blue
    namespace: recorded
