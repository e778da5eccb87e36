# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [crds.yaml, rbac.yaml]
patches:
  - path: sidecar.yaml
    target:
      kind: Deployment
      name: app
