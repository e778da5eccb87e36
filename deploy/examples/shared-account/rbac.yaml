# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shared-account
  namespace: default
  labels:
    app.kubernetes.io/name: shared-account
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: default:shared-account
  labels:
    app.kubernetes.io/name: shared-account
rules:
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [bindings.example.com]
    verbs: [get, create, patch]
  - apiGroups: [example.com]
    resources: [bindings]
    verbs: [get, list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: default:shared-account
  labels:
    app.kubernetes.io/name: shared-account
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: default:shared-account
subjects:
  - kind: ServiceAccount
    name: shared-account
    namespace: default
