# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pod-role
  namespace: default
  labels:
    app.kubernetes.io/name: pod-role
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pod-role
  namespace: default
  labels:
    app.kubernetes.io/name: pod-role
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pod-role
  namespace: default
  labels:
    app.kubernetes.io/name: pod-role
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: pod-role
subjects:
  - kind: ServiceAccount
    name: pod-role
    namespace: default
