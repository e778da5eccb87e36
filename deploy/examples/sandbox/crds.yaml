# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sandboxes.example.com
spec:
  group: example.com
  names:
    kind: Sandbox
    listKind: SandboxList
    plural: sandboxes
    singular: sandbox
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
                paused:
                  default: false
                  type: boolean
            status:
              type: object
              properties:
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
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: State
          type: string
          jsonPath: .status.conditions[0].reason
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: snapshots.example.com
spec:
  group: example.com
  names:
    kind: Snapshot
    listKind: SnapshotList
    plural: snapshots
    singular: snapshot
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
              required: [sandbox, pod]
              properties:
                sandbox:
                  type: object
                  required: [name, uid]
                  description: "One incarnation of an object: never a later one of the same name."
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: a reference cannot be changed; create a new object instead
                  properties:
                    namespace:
                      type: string
                      minLength: 1
                      maxLength: 63
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                    uid:
                      type: string
                      minLength: 1
                      maxLength: 128
                      x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: the uid cannot be changed
                pod:
                  type: object
                  required: [name, uid]
                  description: "One incarnation of an object: never a later one of the same name."
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: a reference cannot be changed; create a new object instead
                  properties:
                    namespace:
                      type: string
                      minLength: 1
                      maxLength: 63
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                    uid:
                      type: string
                      minLength: 1
                      maxLength: 128
                      x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: the uid cannot be changed
            status:
              type: object
              properties:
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
                image:
                  description: What the Pod was running.
                  type: string
          required: [spec]
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: State
          type: string
          jsonPath: .status.conditions[0].reason
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: trafficpolicies.example.com
spec:
  group: example.com
  names:
    kind: TrafficPolicy
    listKind: TrafficPolicyList
    plural: trafficpolicies
    singular: trafficpolicy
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
              required: [sandbox]
              properties:
                sandbox:
                  type: object
                  required: [name, uid]
                  description: "One incarnation of an object: never a later one of the same name."
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: a reference cannot be changed; create a new object instead
                  properties:
                    namespace:
                      type: string
                      minLength: 1
                      maxLength: 63
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                    uid:
                      type: string
                      minLength: 1
                      maxLength: 128
                      x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: the uid cannot be changed
                allowedPorts:
                  default: []
                  type: array
                  items:
                    type: integer
                    minimum: 1
                    maximum: 65535
            status:
              type: object
              properties:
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
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: State
          type: string
          jsonPath: .status.conditions[0].reason
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
