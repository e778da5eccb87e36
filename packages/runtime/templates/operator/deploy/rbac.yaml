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
kind: ClusterRole
metadata:
  name: default:my-project
  labels:
    app.kubernetes.io/name: my-project
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [example.com]
    resources: [greetings]
    verbs: [get, list, watch]
  - apiGroups: [example.com]
    resources: [greetings/finalizers]
    verbs: [update]
  - apiGroups: [example.com]
    resources: [greetings/status]
    verbs: [update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: default:my-project
  labels:
    app.kubernetes.io/name: my-project
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: default:my-project
subjects:
  - kind: ServiceAccount
    name: my-project
    namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: my-project
  namespace: default
  labels:
    app.kubernetes.io/name: my-project
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [my-project]
    verbs: [get, update]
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
