# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: bindings.example.com
spec:
  group: example.com
  names:
    kind: Binding
    listKind: BindingList
    plural: bindings
    singular: binding
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              required: [account]
              properties:
                account:
                  type: string
                  maxLength: 253
                  description: The ServiceAccount to share.
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: make a new Binding for another account
                  pattern: ^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$
          required: [spec]
      additionalPrinterColumns:
        - name: Account
          type: string
          jsonPath: .spec.account
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
