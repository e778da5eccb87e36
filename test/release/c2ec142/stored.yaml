# Written by record.ts. Never edit it.
crd:
  kind: CustomResourceDefinition
  apiVersion: apiextensions.k8s.io/v1
  metadata:
    name: sites.release.example.com
    uid: 4b9e17e2-7b48-440f-9a86-b9f4aff43704
    resourceVersion: "202"
    generation: 1
    creationTimestamp: 2026-12-25T13:07:09Z
    managedFields:
      - manager: operator
        operation: Apply
        apiVersion: apiextensions.k8s.io/v1
        time: 2026-12-25T13:07:09Z
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:group: {}
            f:names:
              f:kind: {}
              f:listKind: {}
              f:plural: {}
              f:singular: {}
            f:scope: {}
            f:versions: {}
      - manager: kube-apiserver
        operation: Update
        apiVersion: apiextensions.k8s.io/v1
        time: 2026-12-25T13:07:09Z
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            f:acceptedNames:
              f:kind: {}
              f:listKind: {}
              f:plural: {}
              f:singular: {}
            f:conditions:
              k:{"type":"Established"}:
                .: {}
                f:lastTransitionTime: {}
                f:message: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"NamesAccepted"}:
                .: {}
                f:lastTransitionTime: {}
                f:message: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        subresource: status
  spec:
    group: release.example.com
    names:
      plural: sites
      singular: site
      kind: Site
      listKind: SiteList
    scope: Namespaced
    versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            required:
              - spec
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                type: object
              spec:
                type: object
                required:
                  - image
                properties:
                  expose:
                    type: boolean
                    default: true
                  image:
                    type: string
                    minLength: 1
                  replicas:
                    type: integer
                    default: 1
                    maximum: 9007199254740991
                    minimum: 0
                  settings:
                    type: object
                    default: {}
                    additionalProperties:
                      type: string
              status:
                type: object
                properties:
                  conditions:
                    description: The latest observations of the state of this object.
                    type: array
                    items:
                      type: object
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      properties:
                        lastTransitionTime:
                          type: string
                          format: date-time
                        message:
                          type: string
                          maxLength: 32768
                        observedGeneration:
                          type: integer
                          maximum: 9007199254740991
                          minimum: 0
                        reason:
                          type: string
                          maxLength: 1024
                          minLength: 1
                        status:
                          type: string
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                        type:
                          type: string
                          maxLength: 316
                          minLength: 1
                    x-kubernetes-list-map-keys:
                      - type
                    x-kubernetes-list-type: map
                  login:
                    type: string
        subresources:
          status: {}
        additionalPrinterColumns:
          - name: Image
            type: string
            jsonPath: .spec.image
          - name: Age
            type: date
            jsonPath: .metadata.creationTimestamp
    conversion:
      strategy: None
  status:
    conditions:
      - type: NamesAccepted
        status: "True"
        lastTransitionTime: 2026-12-25T13:07:09Z
        reason: NoConflicts
        message: no conflicts found
      - type: Established
        status: "True"
        lastTransitionTime: 2026-12-25T13:07:09Z
        reason: InitialNamesAccepted
        message: the initial names have been accepted
    acceptedNames:
      plural: sites
      singular: site
      kind: Site
      listKind: SiteList
    storedVersions:
      - v1
objects:
  - apiVersion: release.example.com/v1
    kind: Site
    metadata:
      creationTimestamp: 2026-12-25T13:07:11Z
      finalizers:
        - release.example.com/site
      generation: 1
      labels:
        shard: blue
        tier: web
        tracked.release.example.com/site: blue
      managedFields:
        - apiVersion: release.example.com/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:finalizers:
                .: {}
                v:"release.example.com/site": {}
              f:labels:
                f:tracked.release.example.com/site: {}
          manager: sites
          operation: Update
          time: 2026-12-25T13:07:11Z
        - apiVersion: release.example.com/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:status:
              .: {}
              f:conditions:
                .: {}
                k:{"type":"Ready"}:
                  .: {}
                  f:lastTransitionTime: {}
                  f:message: {}
                  f:observedGeneration: {}
                  f:reason: {}
                  f:status: {}
                  f:type: {}
              f:login: {}
          manager: sites
          operation: Update
          subresource: status
          time: 2026-12-25T13:07:11Z
        - apiVersion: release.example.com/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:shard: {}
                f:tier: {}
            f:spec:
              .: {}
              f:expose: {}
              f:image: {}
              f:replicas: {}
              f:settings:
                .: {}
                f:dropped: {}
                f:kept: {}
          manager: user
          operation: Update
          time: 2026-12-25T13:07:11Z
      name: home
      namespace: recorded
      resourceVersion: "235"
      uid: 56ef26c9-3db8-4305-862c-66f5bf4ea1f7
    spec:
      expose: true
      image: example:1
      replicas: 1
      settings:
        dropped: b
        kept: a
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T13:07:11Z
          message: ""
          observedGeneration: 1
          reason: Published
          status: "True"
          type: Ready
      login: login
  - apiVersion: release.example.com/v1
    kind: Site
    metadata:
      creationTimestamp: 2026-12-25T13:07:11Z
      finalizers:
        - release.example.com/site
      generation: 1
      labels:
        tracked.release.example.com/site: blue
      managedFields:
        - apiVersion: release.example.com/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:finalizers:
                .: {}
                v:"release.example.com/site": {}
              f:labels:
                f:tracked.release.example.com/site: {}
          manager: sites
          operation: Update
          time: 2026-12-25T13:07:11Z
        - apiVersion: release.example.com/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:status:
              .: {}
              f:conditions:
                .: {}
                k:{"type":"Ready"}:
                  .: {}
                  f:lastTransitionTime: {}
                  f:message: {}
                  f:observedGeneration: {}
                  f:reason: {}
                  f:status: {}
                  f:type: {}
              f:login: {}
          manager: sites
          operation: Update
          subresource: status
          time: 2026-12-25T13:07:11Z
        - apiVersion: release.example.com/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels: {}
            f:spec:
              .: {}
              f:expose: {}
              f:image: {}
              f:replicas: {}
              f:settings:
                .: {}
                f:dropped: {}
                f:kept: {}
          manager: user
          operation: Update
          time: 2026-12-25T13:07:11Z
      name: strayed
      namespace: recorded
      resourceVersion: "239"
      uid: fc085295-3f48-4356-9628-9ed25b20aefe
    spec:
      expose: true
      image: example:1
      replicas: 1
      settings:
        dropped: b
        kept: a
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T13:07:11Z
          message: ""
          observedGeneration: 1
          reason: Published
          status: "True"
          type: Ready
      login: login
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: home
      namespace: recorded
      uid: cd39c2ac-1811-4ed0-a489-8d08b457f106
      resourceVersion: "221"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: home
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: home
          uid: 56ef26c9-3db8-4305-862c-66f5bf4ea1f7
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:dropped: {}
              f:kept: {}
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"56ef26c9-3db8-4305-862c-66f5bf4ea1f7"}: {}
    data:
      dropped: b
      kept: a
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: labelled
      namespace: recorded
      uid: d1470452-b97b-4c29-826b-c6f89a297be9
      resourceVersion: "222"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        mounted: yes
        tracked.release.example.com/by-label: default
      finalizers:
        - release.example.com/by-label
      managedFields:
        - manager: by-label
          operation: Update
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:finalizers:
                .: {}
                v:"release.example.com/by-label": {}
              f:labels:
                f:tracked.release.example.com/by-label: {}
        - manager: user
          operation: Update
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                .: {}
                f:mounted: {}
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: named
      namespace: recorded
      uid: c23f41c8-7a09-4a83-af59-6c2a02602ab3
      resourceVersion: "228"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        tracked.release.example.com/by-field: 6efbd9d3175be995
      finalizers:
        - release.example.com/by-field
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: strayed
      namespace: recorded
      uid: 30a2d082-8621-43c6-b250-0dc47c402d2f
      resourceVersion: "224"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: strayed
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: strayed
          uid: fc085295-3f48-4356-9628-9ed25b20aefe
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:dropped: {}
              f:kept: {}
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"fc085295-3f48-4356-9628-9ed25b20aefe"}: {}
    data:
      dropped: b
      kept: a
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: home
      namespace: recorded
      uid: 5358ef50-00f8-41cb-93ee-e4c0b571775c
      resourceVersion: "225"
      generation: 1
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: home
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: home
          uid: 56ef26c9-3db8-4305-862c-66f5bf4ea1f7
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: apps/v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"56ef26c9-3db8-4305-862c-66f5bf4ea1f7"}: {}
            f:spec:
              f:replicas: {}
              f:selector: {}
              f:template:
                f:metadata:
                  f:labels:
                    f:site: {}
                f:spec:
                  f:containers:
                    k:{"name":"web"}:
                      .: {}
                      f:image: {}
                      f:name: {}
    spec:
      replicas: 1
      selector:
        matchLabels:
          site: home
      template:
        metadata:
          labels:
            site: home
        spec:
          containers:
            - name: web
              image: example:1
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
              imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
    status: {}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: strayed
      namespace: recorded
      uid: d736336f-04e2-4660-ab20-06892c95bc09
      resourceVersion: "227"
      generation: 1
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: strayed
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: strayed
          uid: fc085295-3f48-4356-9628-9ed25b20aefe
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: apps/v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"fc085295-3f48-4356-9628-9ed25b20aefe"}: {}
            f:spec:
              f:replicas: {}
              f:selector: {}
              f:template:
                f:metadata:
                  f:labels:
                    f:site: {}
                f:spec:
                  f:containers:
                    k:{"name":"web"}:
                      .: {}
                      f:image: {}
                      f:name: {}
    spec:
      replicas: 1
      selector:
        matchLabels:
          site: strayed
      template:
        metadata:
          labels:
            site: strayed
        spec:
          containers:
            - name: web
              image: example:1
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
              imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
    status: {}
  - apiVersion: v1
    kind: Service
    metadata:
      name: home
      namespace: recorded
      uid: 5e2bbe6e-1cc0-4773-86d7-83add54d910c
      resourceVersion: "230"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: home
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: home
          uid: 56ef26c9-3db8-4305-862c-66f5bf4ea1f7
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"56ef26c9-3db8-4305-862c-66f5bf4ea1f7"}: {}
            f:spec:
              f:ports:
                k:{"port":80,"protocol":"TCP"}:
                  .: {}
                  f:port: {}
              f:selector: {}
    spec:
      ports:
        - protocol: TCP
          port: 80
          targetPort: 80
      selector:
        site: home
      clusterIP: 10.0.89.111
      clusterIPs:
        - 10.0.89.111
      type: ClusterIP
      sessionAffinity: None
      ipFamilies:
        - IPv4
      ipFamilyPolicy: SingleStack
      internalTrafficPolicy: Cluster
    status:
      loadBalancer: {}
  - apiVersion: v1
    kind: Service
    metadata:
      name: strayed
      namespace: recorded
      uid: 617c9c1e-13c0-4828-821e-329d554f3881
      resourceVersion: "232"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: strayed
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: strayed
          uid: fc085295-3f48-4356-9628-9ed25b20aefe
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"fc085295-3f48-4356-9628-9ed25b20aefe"}: {}
            f:spec:
              f:ports:
                k:{"port":80,"protocol":"TCP"}:
                  .: {}
                  f:port: {}
              f:selector: {}
    spec:
      ports:
        - protocol: TCP
          port: 80
          targetPort: 80
      selector:
        site: strayed
      clusterIP: 10.0.106.112
      clusterIPs:
        - 10.0.106.112
      type: ClusterIP
      sessionAffinity: None
      ipFamilies:
        - IPv4
      ipFamilyPolicy: SingleStack
      internalTrafficPolicy: Cluster
    status:
      loadBalancer: {}
  - apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: home
      namespace: recorded
      uid: 0267d6f6-90af-4521-abae-4db01681bd45
      resourceVersion: "233"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: home
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
  - apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: strayed
      namespace: recorded
      uid: 158d5d80-f360-4f0a-87ab-a6ccf62ca730
      resourceVersion: "234"
      creationTimestamp: 2026-12-25T13:07:11Z
      labels:
        site: strayed
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: own
      namespace: recorded
      uid: b66d88f9-8872-4e88-a866-05be643c8fe4
      resourceVersion: "226"
      generation: 1
      creationTimestamp: 2026-12-25T13:07:09Z
      labels:
        mounted: labelled
      managedFields:
        - manager: by-label
          operation: Apply
          apiVersion: v1
          time: 2026-12-25T13:07:11Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:mounted: {}
        - manager: user
          operation: Update
          apiVersion: v1
          time: 2026-12-25T13:07:09Z
          fieldsType: FieldsV1
          fieldsV1:
            f:spec:
              f:containers:
                k:{"name":"main"}:
                  .: {}
                  f:image: {}
                  f:imagePullPolicy: {}
                  f:name: {}
                  f:resources: {}
                  f:terminationMessagePath: {}
                  f:terminationMessagePolicy: {}
              f:dnsPolicy: {}
              f:enableServiceLinks: {}
              f:restartPolicy: {}
              f:schedulerName: {}
              f:securityContext: {}
              f:terminationGracePeriodSeconds: {}
    spec:
      containers:
        - name: main
          image: example
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: Always
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Pending
      qosClass: BestEffort
heldLease:
  kind: Lease
  apiVersion: coordination.k8s.io/v1
  metadata:
    name: operator-blue
    namespace: recorded
    uid: 16f5622b-e1f1-4559-bec2-04dafc2afcf3
    resourceVersion: "215"
    creationTimestamp: 2026-12-25T13:07:09Z
    managedFields:
      - manager: belay
        operation: Update
        apiVersion: coordination.k8s.io/v1
        time: 2026-12-25T13:07:11Z
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:acquireTime: {}
            f:holderIdentity: {}
            f:leaseDurationSeconds: {}
            f:leaseTransitions: {}
            f:renewTime: {}
  spec:
    holderIdentity: vm_758c84e4-99c9-413d-9cca-51d68f017258
    leaseDurationSeconds: 15
    acquireTime: 2026-12-25T13:07:09.685000Z
    renewTime: 2026-12-25T13:07:11.743000Z
    leaseTransitions: 0
releasedLease:
  kind: Lease
  apiVersion: coordination.k8s.io/v1
  metadata:
    name: operator-blue
    namespace: recorded
    uid: 16f5622b-e1f1-4559-bec2-04dafc2afcf3
    resourceVersion: "240"
    creationTimestamp: 2026-12-25T13:07:09Z
    managedFields:
      - manager: belay
        operation: Update
        apiVersion: coordination.k8s.io/v1
        time: 2026-12-25T13:07:11Z
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:acquireTime: {}
            f:holderIdentity: {}
            f:leaseDurationSeconds: {}
            f:leaseTransitions: {}
            f:renewTime: {}
  spec:
    holderIdentity: ""
    leaseDurationSeconds: 1
    acquireTime: 2026-12-25T13:07:11.934000Z
    renewTime: 2026-12-25T13:07:11.934000Z
    leaseTransitions: 0
examples:
  - crd:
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
                    required:
                      - image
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
                        x-kubernetes-list-map-keys:
                          - type
                        items:
                          type: object
                          required:
                            - type
                            - status
                            - reason
                            - message
                            - lastTransitionTime
                          properties:
                            type:
                              type: string
                              minLength: 1
                              maxLength: 316
                            status:
                              type: string
                              enum:
                                - "True"
                                - "False"
                                - Unknown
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
                required:
                  - spec
            subresources:
              status: {}
            additionalPrinterColumns:
              - name: State
                type: string
                jsonPath: .status.conditions[0].reason
              - name: Age
                jsonPath: .metadata.creationTimestamp
                type: date
    spec:
      image: example:1
      paused: false
  - crd:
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
                    required:
                      - sandbox
                      - pod
                    properties:
                      sandbox:
                        type: object
                        required:
                          - name
                          - uid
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
                        required:
                          - name
                          - uid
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
                        x-kubernetes-list-map-keys:
                          - type
                        items:
                          type: object
                          required:
                            - type
                            - status
                            - reason
                            - message
                            - lastTransitionTime
                          properties:
                            type:
                              type: string
                              minLength: 1
                              maxLength: 316
                            status:
                              type: string
                              enum:
                                - "True"
                                - "False"
                                - Unknown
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
                required:
                  - spec
            subresources:
              status: {}
            additionalPrinterColumns:
              - name: State
                type: string
                jsonPath: .status.conditions[0].reason
              - name: Age
                jsonPath: .metadata.creationTimestamp
                type: date
    spec:
      pod:
        name: a
        uid: 7d1c5a52-0c58-4f0e-9d0b-3a6f4c2e8b91
      sandbox:
        name: a
        uid: 7d1c5a52-0c58-4f0e-9d0b-3a6f4c2e8b91
  - crd:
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
                    required:
                      - sandbox
                    properties:
                      sandbox:
                        type: object
                        required:
                          - name
                          - uid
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
                        x-kubernetes-list-map-keys:
                          - type
                        items:
                          type: object
                          required:
                            - type
                            - status
                            - reason
                            - message
                            - lastTransitionTime
                          properties:
                            type:
                              type: string
                              minLength: 1
                              maxLength: 316
                            status:
                              type: string
                              enum:
                                - "True"
                                - "False"
                                - Unknown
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
                required:
                  - spec
            subresources:
              status: {}
            additionalPrinterColumns:
              - name: State
                type: string
                jsonPath: .status.conditions[0].reason
              - name: Age
                jsonPath: .metadata.creationTimestamp
                type: date
    spec:
      allowedPorts:
        - 443
      sandbox:
        name: a
        uid: 7d1c5a52-0c58-4f0e-9d0b-3a6f4c2e8b91
  - crd:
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
                    required:
                      - account
                    properties:
                      account:
                        type: string
                        maxLength: 253
                        description: The ServiceAccount to share.
                        x-kubernetes-validations:
                          - rule: self == oldSelf
                            message: make a new Binding for another account
                        pattern: ^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$
                required:
                  - spec
            additionalPrinterColumns:
              - name: Account
                type: string
                jsonPath: .spec.account
              - name: Age
                jsonPath: .metadata.creationTimestamp
                type: date
    spec:
      account: shared
  - crd:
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
                    required:
                      - image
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
                        x-kubernetes-list-map-keys:
                          - type
                        items:
                          type: object
                          required:
                            - type
                            - status
                            - reason
                            - message
                            - lastTransitionTime
                          properties:
                            type:
                              type: string
                              minLength: 1
                              maxLength: 316
                            status:
                              type: string
                              enum:
                                - "True"
                                - "False"
                                - Unknown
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
                required:
                  - spec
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
    spec:
      config:
        MODE: live
      expose: true
      image: example:1
      port: 8080
      replicas: 1
      secretName: login
metrics:
  - belay_cache_objects gauge
  - belay_cache_objects{kind}
  - belay_cache_objects{scope}
  - belay_conflict_retries_total counter
  - belay_incarnation_mismatches_total counter
  - belay_reconcile_retries_total counter
  - belay_reconcile_retries_total{controller}
  - belay_reconcile_retries_total{reason}
  - belay_requeue_clamped_total counter
  - belay_requeue_clamped_total{controller}
  - belay_stuck_handlers gauge
  - belay_stuck_handlers{controller}
  - belay_watch_healthy gauge
  - belay_watch_healthy{kind}
  - belay_watch_healthy{scope}
  - belay_watch_restarts_total counter
  - belay_watch_restarts_total{kind}
  - belay_watch_restarts_total{reason}
  - belay_watch_restarts_total{scope}
  - controller_runtime_active_workers gauge
  - controller_runtime_active_workers{controller}
  - controller_runtime_max_concurrent_reconciles gauge
  - controller_runtime_max_concurrent_reconciles{controller}
  - controller_runtime_reconcile_errors_total counter
  - controller_runtime_reconcile_errors_total{controller}
  - controller_runtime_reconcile_panics_total counter
  - controller_runtime_reconcile_panics_total{controller}
  - controller_runtime_reconcile_time_seconds histogram
  - controller_runtime_reconcile_time_seconds_bucket{controller}
  - controller_runtime_reconcile_time_seconds_bucket{le}
  - controller_runtime_reconcile_time_seconds_count{controller}
  - controller_runtime_reconcile_time_seconds_sum{controller}
  - controller_runtime_reconcile_timeouts_total counter
  - controller_runtime_reconcile_timeouts_total{controller}
  - controller_runtime_reconcile_total counter
  - controller_runtime_reconcile_total{controller}
  - controller_runtime_reconcile_total{result}
  - controller_runtime_terminal_reconcile_errors_total counter
  - controller_runtime_terminal_reconcile_errors_total{controller}
  - leader_election_master_status gauge
  - leader_election_master_status{name}
  - nodejs_heap_size_used_bytes gauge
  - process_cpu_seconds_total counter
  - process_resident_memory_bytes gauge
  - process_start_time_seconds gauge
  - rest_client_request_duration_seconds histogram
  - rest_client_request_duration_seconds_bucket{host}
  - rest_client_request_duration_seconds_bucket{le}
  - rest_client_request_duration_seconds_bucket{verb}
  - rest_client_request_duration_seconds_count{host}
  - rest_client_request_duration_seconds_count{verb}
  - rest_client_request_duration_seconds_sum{host}
  - rest_client_request_duration_seconds_sum{verb}
  - rest_client_requests_total counter
  - rest_client_requests_total{code}
  - rest_client_requests_total{host}
  - rest_client_requests_total{method}
  - workqueue_adds_total counter
  - workqueue_adds_total{controller}
  - workqueue_adds_total{name}
  - workqueue_depth gauge
  - workqueue_depth{controller}
  - workqueue_depth{name}
  - workqueue_depth{priority}
  - workqueue_longest_running_processor_seconds gauge
  - workqueue_longest_running_processor_seconds{controller}
  - workqueue_longest_running_processor_seconds{name}
  - workqueue_queue_duration_seconds histogram
  - workqueue_queue_duration_seconds_bucket{controller}
  - workqueue_queue_duration_seconds_bucket{le}
  - workqueue_queue_duration_seconds_bucket{name}
  - workqueue_queue_duration_seconds_count{controller}
  - workqueue_queue_duration_seconds_count{name}
  - workqueue_queue_duration_seconds_sum{controller}
  - workqueue_queue_duration_seconds_sum{name}
  - workqueue_retries_total counter
  - workqueue_retries_total{controller}
  - workqueue_retries_total{name}
  - workqueue_unfinished_work_seconds gauge
  - workqueue_unfinished_work_seconds{controller}
  - workqueue_unfinished_work_seconds{name}
  - workqueue_work_duration_seconds histogram
  - workqueue_work_duration_seconds_bucket{controller}
  - workqueue_work_duration_seconds_bucket{le}
  - workqueue_work_duration_seconds_bucket{name}
  - workqueue_work_duration_seconds_count{controller}
  - workqueue_work_duration_seconds_count{name}
  - workqueue_work_duration_seconds_sum{controller}
  - workqueue_work_duration_seconds_sum{name}
