# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: webapps.example.com
spec:
  group: example.com
  names:
    kind: WebApp
    listKind: WebAppList
    plural: webapps
    singular: webapp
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
              required: [image]
              properties:
                image:
                  type: string
                  minLength: 1
                replicas:
                  default: 1
                  type: integer
                  minimum: 0
                  maximum: 9007199254740991
                port:
                  default: 8080
                  type: integer
                  minimum: 1
                  maximum: 65535
                expose:
                  default: true
                  description: Whether it gets a Service, and an entry in the directory.
                  type: boolean
                config:
                  default: {}
                  description: Environment variables.
                  type: object
                  additionalProperties:
                    type: string
                secretName:
                  description: A Secret with more of them. A change to it restarts the Pods.
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$
            status:
              type: object
              properties:
                readyReplicas:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                conditions:
                  type: array
                  description: The latest observations of the state of this object.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, message, lastTransitionTime]
                    properties:
                      type:
                        type: string
                        minLength: 1
                        maxLength: 316
                      status:
                        type: string
                        enum: ["True", "False", Unknown]
                      reason:
                        type: string
                        minLength: 1
                        maxLength: 1024
                      message:
                        type: string
                        maxLength: 32768
                      lastTransitionTime:
                        type: string
                        format: date-time
                      observedGeneration:
                        type: integer
                        minimum: 0
                        maximum: 9007199254740991
          required: [spec]
          x-kubernetes-validations:
            - rule: self.metadata.name.matches('^[a-z][a-z0-9-]{0,62}$')
              message: must be usable as a Service name
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.replicas
          statusReplicasPath: .status.readyReplicas
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
