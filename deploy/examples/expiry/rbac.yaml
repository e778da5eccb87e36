# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: expiry
  namespace: default
  labels:
    app.kubernetes.io/name: expiry
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: default:expiry
  labels:
    app.kubernetes.io/name: expiry
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: default:expiry
  labels:
    app.kubernetes.io/name: expiry
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: default:expiry
subjects:
  - kind: ServiceAccount
    name: expiry
    namespace: default
