# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: my-project
  namespace: default
  labels:
    app.kubernetes.io/name: my-project
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: my-project
  namespace: default
  labels:
    app.kubernetes.io/name: my-project
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch]
  - apiGroups: [example.com]
    resources: [appconfigs]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: my-project
  namespace: default
  labels:
    app.kubernetes.io/name: my-project
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: my-project
subjects:
  - kind: ServiceAccount
    name: my-project
    namespace: default
