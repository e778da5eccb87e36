# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: config-sync
  namespace: default
  labels:
    app.kubernetes.io/name: config-sync
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: config-sync
  namespace: default
  labels:
    app.kubernetes.io/name: config-sync
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: config-sync
  namespace: default
  labels:
    app.kubernetes.io/name: config-sync
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: config-sync
subjects:
  - kind: ServiceAccount
    name: config-sync
    namespace: default
