apiVersion: v1
kind: ServiceAccount
metadata:
  name: sidecar
  namespace: recorded
  labels:
    app.kubernetes.io/name: sidecar
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sidecar
  namespace: recorded
  labels:
    app.kubernetes.io/name: sidecar
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, patch]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sidecar
  namespace: recorded
  labels:
    app.kubernetes.io/name: sidecar
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: sidecar
subjects:
  - kind: ServiceAccount
    name: sidecar
    namespace: recorded
