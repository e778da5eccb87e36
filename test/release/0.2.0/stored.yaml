# Written by record.ts. Never edit it.
crd:
  kind: CustomResourceDefinition
  apiVersion: apiextensions.k8s.io/v1
  metadata:
    name: sites.release.example.com
    uid: 7ddf45a4-127d-4410-9d78-8ba58fdf636e
    resourceVersion: "202"
    generation: 1
    creationTimestamp: 2026-12-31T03:16:04Z
    managedFields:
      - manager: operator
        operation: Apply
        apiVersion: apiextensions.k8s.io/v1
        time: 2026-12-31T03:16:04Z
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
        time: 2026-12-31T03:16:04Z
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
        lastTransitionTime: 2026-12-31T03:16:04Z
        reason: NoConflicts
        message: no conflicts found
      - type: Established
        status: "True"
        lastTransitionTime: 2026-12-31T03:16:04Z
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
      creationTimestamp: 2026-12-31T03:16:07Z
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
          time: 2026-12-31T03:16:07Z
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
          time: 2026-12-31T03:16:07Z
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
          time: 2026-12-31T03:16:07Z
      name: home
      namespace: recorded
      resourceVersion: "237"
      uid: 355e7454-aefa-431d-9fa2-c5c05d00e02f
    spec:
      expose: true
      image: example:1
      replicas: 1
      settings:
        dropped: b
        kept: a
    status:
      conditions:
        - lastTransitionTime: 2026-12-31T03:16:07Z
          message: ""
          observedGeneration: 1
          reason: Published
          status: "True"
          type: Ready
      login: login
  - apiVersion: release.example.com/v1
    kind: Site
    metadata:
      creationTimestamp: 2026-12-31T03:16:07Z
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
          time: 2026-12-31T03:16:07Z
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
          time: 2026-12-31T03:16:07Z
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
          time: 2026-12-31T03:16:07Z
      name: strayed
      namespace: recorded
      resourceVersion: "240"
      uid: 0e96e530-f8c1-45b2-8807-8fd54e0dbfda
    spec:
      expose: true
      image: example:1
      replicas: 1
      settings:
        dropped: b
        kept: a
    status:
      conditions:
        - lastTransitionTime: 2026-12-31T03:16:07Z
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
      uid: b7b5a3da-b444-437f-84ec-77f6d797a013
      resourceVersion: "221"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: home
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: home
          uid: 355e7454-aefa-431d-9fa2-c5c05d00e02f
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:dropped: {}
              f:kept: {}
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"355e7454-aefa-431d-9fa2-c5c05d00e02f"}: {}
    data:
      dropped: b
      kept: a
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: labelled
      namespace: recorded
      uid: 72ca5a64-f026-434a-b3d2-e58360ae1a79
      resourceVersion: "223"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        mounted: yes
        tracked.release.example.com/by-label: default
      finalizers:
        - release.example.com/by-label
      managedFields:
        - manager: by-label
          operation: Update
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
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
          time: 2026-12-31T03:16:07Z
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
      uid: 697fa15d-83bb-440d-9452-9fc8ddf9d46f
      resourceVersion: "226"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        tracked.release.example.com/by-field: 6efbd9d3175be995
      finalizers:
        - release.example.com/by-field
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: strayed
      namespace: recorded
      uid: 0a1869ce-391a-4f2e-9946-761c4100f123
      resourceVersion: "225"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: strayed
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: strayed
          uid: 0e96e530-f8c1-45b2-8807-8fd54e0dbfda
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:dropped: {}
              f:kept: {}
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"0e96e530-f8c1-45b2-8807-8fd54e0dbfda"}: {}
    data:
      dropped: b
      kept: a
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: home
      namespace: recorded
      uid: 43cede41-8842-4f58-9112-d410e3834fb8
      resourceVersion: "227"
      generation: 1
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: home
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: home
          uid: 355e7454-aefa-431d-9fa2-c5c05d00e02f
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: apps/v1
          time: 2026-12-31T03:16:07Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"355e7454-aefa-431d-9fa2-c5c05d00e02f"}: {}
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
      uid: 6eb2629d-e441-4482-b310-a2fd85510cb4
      resourceVersion: "228"
      generation: 1
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: strayed
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: strayed
          uid: 0e96e530-f8c1-45b2-8807-8fd54e0dbfda
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: apps/v1
          time: 2026-12-31T03:16:07Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"0e96e530-f8c1-45b2-8807-8fd54e0dbfda"}: {}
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
      uid: d61f853e-e2c8-490c-aca6-e3f61fba3e06
      resourceVersion: "232"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: home
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: home
          uid: 355e7454-aefa-431d-9fa2-c5c05d00e02f
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"355e7454-aefa-431d-9fa2-c5c05d00e02f"}: {}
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
      clusterIP: 10.0.32.143
      clusterIPs:
        - 10.0.32.143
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
      uid: a22046a2-ce72-46dd-9a48-54f23469ef0d
      resourceVersion: "233"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: strayed
      ownerReferences:
        - apiVersion: release.example.com/v1
          kind: Site
          name: strayed
          uid: 0e96e530-f8c1-45b2-8807-8fd54e0dbfda
          controller: true
          blockOwnerDeletion: true
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:site: {}
              f:ownerReferences:
                k:{"uid":"0e96e530-f8c1-45b2-8807-8fd54e0dbfda"}: {}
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
      clusterIP: 10.0.59.79
      clusterIPs:
        - 10.0.59.79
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
      uid: 506786e3-5581-4263-a864-5b30285e12c8
      resourceVersion: "234"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: home
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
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
      uid: e2924c80-b978-4e99-a08e-34dfe129250f
      resourceVersion: "235"
      creationTimestamp: 2026-12-31T03:16:07Z
      labels:
        site: strayed
      managedFields:
        - manager: sites
          operation: Apply
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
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
      uid: 8b872110-9098-46e7-9e4d-b4661d7b1802
      resourceVersion: "229"
      generation: 1
      creationTimestamp: 2026-12-31T03:16:05Z
      labels:
        mounted: labelled
      managedFields:
        - manager: by-label
          operation: Apply
          apiVersion: v1
          time: 2026-12-31T03:16:07Z
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:labels:
                f:mounted: {}
        - manager: user
          operation: Update
          apiVersion: v1
          time: 2026-12-31T03:16:05Z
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
    uid: acdf987e-ca22-4d29-89de-2c1c886af7db
    resourceVersion: "241"
    creationTimestamp: 2026-12-31T03:16:05Z
    managedFields:
      - manager: belay
        operation: Update
        apiVersion: coordination.k8s.io/v1
        time: 2026-12-31T03:16:07Z
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:acquireTime: {}
            f:holderIdentity: {}
            f:leaseDurationSeconds: {}
            f:leaseTransitions: {}
            f:renewTime: {}
  spec:
    holderIdentity: vm_2577f5e0-c0da-4b5e-bdda-61c109a1d5a7
    leaseDurationSeconds: 15
    acquireTime: 2026-12-31T03:16:05.122000Z
    renewTime: 2026-12-31T03:16:07.579000Z
    leaseTransitions: 0
releasedLease:
  kind: Lease
  apiVersion: coordination.k8s.io/v1
  metadata:
    name: operator-blue
    namespace: recorded
    uid: acdf987e-ca22-4d29-89de-2c1c886af7db
    resourceVersion: "242"
    creationTimestamp: 2026-12-31T03:16:05Z
    managedFields:
      - manager: belay
        operation: Update
        apiVersion: coordination.k8s.io/v1
        time: 2026-12-31T03:16:07Z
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
    acquireTime: 2026-12-31T03:16:07.695000Z
    renewTime: 2026-12-31T03:16:07.695000Z
    leaseTransitions: 0
metrics:
  - belay_cache_objects gauge
  - belay_cache_objects{kind}
  - belay_cache_objects{scope}
  - belay_conflict_retries_total counter
  - belay_crd_unapplied_changes gauge
  - belay_crd_unapplied_changes{kind}
  - belay_crd_unapplied_changes{reason}
  - belay_incarnation_mismatches_total counter
  - belay_leader_catching_up gauge
  - belay_leader_catching_up{name}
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
  - belay_write_fights_total counter
  - belay_write_fights_total{controller}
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
examples: [{"crd":{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"cronjobs.example.com"},"spec":{"group":"example.com","names":{"kind":"CronJob","listKind":"CronJobList","plural":"cronjobs","singular":"cronjob"},"scope":"Namespaced","versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":{"type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"},"spec":{"type":"object","required":["schedule","jobTemplate"],"properties":{"schedule":{"type":"string","description":"Such as \"30 4 * * 1\" or \"@daily\"."},"timeZone":{"default":"UTC","description":"Such as Europe/Oslo.","type":"string"},"jobTemplate":{"type":"object","properties":{"metadata":{"type":"object","properties":{"name":{"type":"string"},"generateName":{"type":"string"},"namespace":{"type":"string"},"labels":{"type":"object","additionalProperties":{"type":"string"}},"annotations":{"type":"object","additionalProperties":{"type":"string"}},"finalizers":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"creationTimestamp":{"type":"string","nullable":true,"format":"date-time"}}},"spec":{"type":"object","required":["template"],"properties":{"activeDeadlineSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"backoffLimit":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"backoffLimitPerIndex":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"completionMode":{"type":"string","enum":["","Indexed","NonIndexed"]},"completions":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"managedBy":{"type":"string"},"manualSelector":{"type":"boolean"},"maxFailedIndexes":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"parallelism":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"podFailurePolicy":{"type":"object","required":["rules"],"properties":{"rules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"onExitCodes":{"type":"object","required":["operator","values"],"properties":{"containerName":{"type":"string"},"operator":{"type":"string","enum":["In","NotIn"]},"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"onPodConditions":{"type":"array","items":{"type":"object","required":["status","type"],"properties":{"status":{"type":"string"},"type":{"type":"string"}}}},"action":{"type":"string","enum":["Count","FailIndex","FailJob","Ignore"]}}}}}},"podReplacementPolicy":{"type":"string","enum":["","Failed","TerminatingOrFailed"]},"selector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"successPolicy":{"type":"object","required":["rules"],"properties":{"rules":{"type":"array","items":{"type":"object","properties":{"succeededCount":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"succeededIndexes":{"type":"string"}}}}}},"suspend":{"type":"boolean"},"ttlSecondsAfterFinished":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"template":{"type":"object","properties":{"metadata":{"type":"object","properties":{"name":{"type":"string"},"generateName":{"type":"string"},"namespace":{"type":"string"},"labels":{"type":"object","additionalProperties":{"type":"string"}},"annotations":{"type":"object","additionalProperties":{"type":"string"}},"finalizers":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"creationTimestamp":{"type":"string","nullable":true,"format":"date-time"}}},"spec":{"type":"object","required":["containers"],"properties":{"activeDeadlineSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"affinity":{"type":"object","properties":{"nodeAffinity":{"type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["preference","weight"],"properties":{"preference":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}},"matchFields":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}}}},"weight":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"object","required":["nodeSelectorTerms"],"x-kubernetes-map-type":"atomic","properties":{"nodeSelectorTerms":{"type":"array","items":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}},"matchFields":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}}}}}}}}},"podAffinity":{"type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["podAffinityTerm","weight"],"properties":{"podAffinityTerm":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}},"weight":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}}}}},"podAntiAffinity":{"type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["podAffinityTerm","weight"],"properties":{"podAffinityTerm":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}},"weight":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}}}}}}},"automountServiceAccountToken":{"type":"boolean"},"dnsConfig":{"type":"object","properties":{"nameservers":{"type":"array","items":{"type":"string"}},"options":{"type":"array","items":{"type":"object","properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"searches":{"type":"array","items":{"type":"string"}}}},"dnsPolicy":{"type":"string","enum":["","ClusterFirst","ClusterFirstWithHostNet","Default","None"]},"enableServiceLinks":{"type":"boolean"},"ephemeralContainers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"args":{"type":"array","items":{"type":"string"}},"command":{"type":"array","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"value":{"type":"string"},"valueFrom":{"type":"object","properties":{"configMapKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}},"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"fileKeyRef":{"type":"object","required":["key","path","volumeName"],"x-kubernetes-map-type":"atomic","properties":{"optional":{"type":"boolean"},"key":{"type":"string"},"path":{"type":"string"},"volumeName":{"type":"string"}}},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"secretKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}}}},"name":{"type":"string"}}}},"envFrom":{"type":"array","items":{"type":"object","properties":{"configMapRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}},"prefix":{"type":"string"},"secretRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}}}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"lifecycle":{"type":"object","properties":{"postStart":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"preStop":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"stopSignal":{"type":"string","enum":["","SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]}}},"livenessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"type":"object","required":["containerPort"],"properties":{"hostIP":{"type":"string"},"hostPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"name":{"type":"string"},"containerPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"protocol":{"default":"TCP","type":"string","enum":["SCTP","TCP","UDP"]}}}},"readinessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"resizePolicy":{"type":"array","items":{"type":"object","required":["resourceName","restartPolicy"],"properties":{"resourceName":{"type":"string"},"restartPolicy":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"exitCodes":{"type":"object","required":["operator"],"properties":{"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}},"operator":{"type":"string"}}},"action":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"allowPrivilegeEscalation":{"type":"boolean"},"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"capabilities":{"type":"object","properties":{"add":{"type":"array","items":{"type":"string"}},"drop":{"type":"array","items":{"type":"string"}}}},"privileged":{"type":"boolean"},"procMount":{"type":"string","enum":["","Default","Unmasked"]},"readOnlyRootFilesystem":{"type":"boolean"},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"startupProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"targetContainerName":{"type":"string"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["","FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"type":"object","required":["devicePath","name"],"properties":{"devicePath":{"type":"string"},"name":{"type":"string"}}}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"type":"object","required":["mountPath","name"],"properties":{"mountPropagation":{"type":"string","enum":["","Bidirectional","HostToContainer","None"]},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"},"subPath":{"type":"string"},"subPathExpr":{"type":"string"},"mountPath":{"type":"string"},"name":{"type":"string"}}}},"workingDir":{"type":"string"},"name":{"type":"string"}}}},"hostAliases":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["ip"],"items":{"type":"object","required":["ip"],"properties":{"hostnames":{"type":"array","items":{"type":"string"}},"ip":{"type":"string"}}}},"hostIPC":{"type":"boolean"},"hostNetwork":{"type":"boolean"},"hostPID":{"type":"boolean"},"hostUsers":{"type":"boolean"},"hostname":{"type":"string"},"hostnameOverride":{"type":"string"},"imagePullSecrets":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}}},"initContainers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"args":{"type":"array","items":{"type":"string"}},"command":{"type":"array","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"value":{"type":"string"},"valueFrom":{"type":"object","properties":{"configMapKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}},"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"fileKeyRef":{"type":"object","required":["key","path","volumeName"],"x-kubernetes-map-type":"atomic","properties":{"optional":{"type":"boolean"},"key":{"type":"string"},"path":{"type":"string"},"volumeName":{"type":"string"}}},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"secretKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}}}},"name":{"type":"string"}}}},"envFrom":{"type":"array","items":{"type":"object","properties":{"configMapRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}},"prefix":{"type":"string"},"secretRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}}}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"lifecycle":{"type":"object","properties":{"postStart":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"preStop":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"stopSignal":{"type":"string","enum":["","SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]}}},"livenessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"type":"object","required":["containerPort"],"properties":{"hostIP":{"type":"string"},"hostPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"name":{"type":"string"},"containerPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"protocol":{"default":"TCP","type":"string","enum":["SCTP","TCP","UDP"]}}}},"readinessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"resizePolicy":{"type":"array","items":{"type":"object","required":["resourceName","restartPolicy"],"properties":{"resourceName":{"type":"string"},"restartPolicy":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"exitCodes":{"type":"object","required":["operator"],"properties":{"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}},"operator":{"type":"string"}}},"action":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"allowPrivilegeEscalation":{"type":"boolean"},"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"capabilities":{"type":"object","properties":{"add":{"type":"array","items":{"type":"string"}},"drop":{"type":"array","items":{"type":"string"}}}},"privileged":{"type":"boolean"},"procMount":{"type":"string","enum":["","Default","Unmasked"]},"readOnlyRootFilesystem":{"type":"boolean"},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"startupProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["","FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"type":"object","required":["devicePath","name"],"properties":{"devicePath":{"type":"string"},"name":{"type":"string"}}}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"type":"object","required":["mountPath","name"],"properties":{"mountPropagation":{"type":"string","enum":["","Bidirectional","HostToContainer","None"]},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"},"subPath":{"type":"string"},"subPathExpr":{"type":"string"},"mountPath":{"type":"string"},"name":{"type":"string"}}}},"workingDir":{"type":"string"},"name":{"type":"string"}}}},"nodeName":{"type":"string"},"nodeSelector":{"type":"object","x-kubernetes-map-type":"atomic","additionalProperties":{"type":"string"}},"os":{"type":"object","required":["name"],"properties":{"name":{"type":"string"}}},"overhead":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"preemptionPolicy":{"type":"string","enum":["","Never","PreemptLowerPriority"]},"priority":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"priorityClassName":{"type":"string"},"readinessGates":{"type":"array","items":{"type":"object","required":["conditionType"],"properties":{"conditionType":{"type":"string"}}}},"resourceClaims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"resourceClaimName":{"type":"string"},"resourceClaimTemplateName":{"type":"string"},"name":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string","enum":["","Always","Never","OnFailure"]},"runtimeClassName":{"type":"string"},"schedulerName":{"type":"string"},"schedulingGates":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"name":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"fsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"fsGroupChangePolicy":{"type":"string","enum":["","Always","OnRootMismatch"]},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxChangePolicy":{"type":"string"},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"supplementalGroups":{"type":"array","items":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}},"supplementalGroupsPolicy":{"type":"string","enum":["","Merge","Strict"]},"sysctls":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"serviceAccount":{"type":"string"},"serviceAccountName":{"type":"string"},"setHostnameAsFQDN":{"type":"boolean"},"shareProcessNamespace":{"type":"boolean"},"subdomain":{"type":"string"},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"tolerations":{"type":"array","items":{"type":"object","properties":{"effect":{"type":"string","enum":["","NoExecute","NoSchedule","PreferNoSchedule"]},"key":{"type":"string"},"operator":{"type":"string","enum":["","Equal","Exists"]},"tolerationSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"value":{"type":"string"}}}},"topologySpreadConstraints":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["topologyKey","whenUnsatisfiable"],"items":{"type":"object","required":["maxSkew","topologyKey","whenUnsatisfiable"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"minDomains":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"nodeAffinityPolicy":{"type":"string","enum":["","Honor","Ignore"]},"nodeTaintsPolicy":{"type":"string","enum":["","Honor","Ignore"]},"maxSkew":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"topologyKey":{"type":"string"},"whenUnsatisfiable":{"type":"string","enum":["DoNotSchedule","ScheduleAnyway"]}}}},"volumes":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"awsElasticBlockStore":{"type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"partition":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"readOnly":{"type":"boolean"},"volumeID":{"type":"string"}}},"azureDisk":{"type":"object","required":["diskName","diskURI"],"properties":{"cachingMode":{"type":"string","enum":["","None","ReadOnly","ReadWrite"]},"fsType":{"type":"string"},"kind":{"type":"string","enum":["","Dedicated","Managed","Shared"]},"readOnly":{"type":"boolean"},"diskName":{"type":"string"},"diskURI":{"type":"string"}}},"azureFile":{"type":"object","required":["secretName","shareName"],"properties":{"readOnly":{"type":"boolean"},"secretName":{"type":"string"},"shareName":{"type":"string"}}},"cephfs":{"type":"object","required":["monitors"],"properties":{"path":{"type":"string"},"readOnly":{"type":"boolean"},"secretFile":{"type":"string"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"user":{"type":"string"},"monitors":{"type":"array","items":{"type":"string"}}}},"cinder":{"type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"volumeID":{"type":"string"}}},"configMap":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"}}},"csi":{"type":"object","required":["driver"],"properties":{"fsType":{"type":"string"},"nodePublishSecretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"readOnly":{"type":"boolean"},"volumeAttributes":{"type":"object","additionalProperties":{"type":"string"}},"driver":{"type":"string"}}},"downwardAPI":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"items":{"type":"array","items":{"type":"object","required":["path"],"properties":{"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"path":{"type":"string"}}}}}},"emptyDir":{"type":"object","properties":{"medium":{"type":"string"},"sizeLimit":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"ephemeral":{"type":"object","properties":{"volumeClaimTemplate":{"type":"object","required":["spec"],"properties":{"metadata":{"type":"object","properties":{"name":{"type":"string"},"generateName":{"type":"string"},"namespace":{"type":"string"},"labels":{"type":"object","additionalProperties":{"type":"string"}},"annotations":{"type":"object","additionalProperties":{"type":"string"}},"finalizers":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"creationTimestamp":{"type":"string","nullable":true,"format":"date-time"}}},"spec":{"type":"object","properties":{"accessModes":{"type":"array","items":{"type":"string","enum":["ReadOnlyMany","ReadWriteMany","ReadWriteOnce","ReadWriteOncePod"]}},"dataSource":{"type":"object","required":["kind","name"],"x-kubernetes-map-type":"atomic","properties":{"apiGroup":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}},"dataSourceRef":{"type":"object","required":["kind","name"],"properties":{"apiGroup":{"type":"string"},"namespace":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}},"resources":{"type":"object","properties":{"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"selector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"storageClassName":{"type":"string"},"volumeAttributesClassName":{"type":"string"},"volumeMode":{"type":"string","enum":["","Block","Filesystem"]},"volumeName":{"type":"string"}}}}}}},"fc":{"type":"object","properties":{"fsType":{"type":"string"},"lun":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"readOnly":{"type":"boolean"},"targetWWNs":{"type":"array","items":{"type":"string"}},"wwids":{"type":"array","items":{"type":"string"}}}},"flexVolume":{"type":"object","required":["driver"],"properties":{"fsType":{"type":"string"},"options":{"type":"object","additionalProperties":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"driver":{"type":"string"}}},"flocker":{"type":"object","properties":{"datasetName":{"type":"string"},"datasetUUID":{"type":"string"}}},"gcePersistentDisk":{"type":"object","required":["pdName"],"properties":{"fsType":{"type":"string"},"partition":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"readOnly":{"type":"boolean"},"pdName":{"type":"string"}}},"gitRepo":{"type":"object","required":["repository"],"properties":{"directory":{"type":"string"},"revision":{"type":"string"},"repository":{"type":"string"}}},"glusterfs":{"type":"object","required":["endpoints","path"],"properties":{"readOnly":{"type":"boolean"},"endpoints":{"type":"string"},"path":{"type":"string"}}},"hostPath":{"type":"object","required":["path"],"properties":{"type":{"type":"string","enum":["","BlockDevice","CharDevice","Directory","DirectoryOrCreate","File","FileOrCreate","Socket"]},"path":{"type":"string"}}},"image":{"type":"object","properties":{"pullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"reference":{"type":"string"}}},"iscsi":{"type":"object","required":["iqn","lun","targetPortal"],"properties":{"chapAuthDiscovery":{"type":"boolean"},"chapAuthSession":{"type":"boolean"},"fsType":{"type":"string"},"initiatorName":{"type":"string"},"iscsiInterface":{"type":"string"},"portals":{"type":"array","items":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"iqn":{"type":"string"},"lun":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"targetPortal":{"type":"string"}}},"nfs":{"type":"object","required":["path","server"],"properties":{"readOnly":{"type":"boolean"},"path":{"type":"string"},"server":{"type":"string"}}},"persistentVolumeClaim":{"type":"object","required":["claimName"],"properties":{"readOnly":{"type":"boolean"},"claimName":{"type":"string"}}},"photonPersistentDisk":{"type":"object","required":["pdID"],"properties":{"fsType":{"type":"string"},"pdID":{"type":"string"}}},"portworxVolume":{"type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"volumeID":{"type":"string"}}},"projected":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"sources":{"type":"array","items":{"type":"object","properties":{"clusterTrustBundle":{"type":"object","required":["path"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"},"signerName":{"type":"string"},"path":{"type":"string"}}},"configMap":{"type":"object","properties":{"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"}}},"downwardAPI":{"type":"object","properties":{"items":{"type":"array","items":{"type":"object","required":["path"],"properties":{"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"path":{"type":"string"}}}}}},"podCertificate":{"type":"object","required":["keyType","signerName"],"properties":{"certificateChainPath":{"type":"string"},"credentialBundlePath":{"type":"string"},"keyPath":{"type":"string"},"maxExpirationSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"keyType":{"type":"string"},"signerName":{"type":"string"}}},"secret":{"type":"object","properties":{"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"}}},"serviceAccountToken":{"type":"object","required":["path"],"properties":{"audience":{"type":"string"},"expirationSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"path":{"type":"string"}}}}}}}},"quobyte":{"type":"object","required":["registry","volume"],"properties":{"group":{"type":"string"},"readOnly":{"type":"boolean"},"tenant":{"type":"string"},"user":{"type":"string"},"registry":{"type":"string"},"volume":{"type":"string"}}},"rbd":{"type":"object","required":["image","monitors"],"properties":{"fsType":{"type":"string"},"keyring":{"type":"string"},"pool":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"user":{"type":"string"},"image":{"type":"string"},"monitors":{"type":"array","items":{"type":"string"}}}},"scaleIO":{"type":"object","required":["gateway","secretRef","system"],"properties":{"fsType":{"type":"string"},"protectionDomain":{"type":"string"},"readOnly":{"type":"boolean"},"sslEnabled":{"type":"boolean"},"storageMode":{"type":"string"},"storagePool":{"type":"string"},"volumeName":{"type":"string"},"gateway":{"type":"string"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"system":{"type":"string"}}},"secret":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"optional":{"type":"boolean"},"secretName":{"type":"string"}}},"storageos":{"type":"object","properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"volumeName":{"type":"string"},"volumeNamespace":{"type":"string"}}},"vsphereVolume":{"type":"object","required":["volumePath"],"properties":{"fsType":{"type":"string"},"storagePolicyID":{"type":"string"},"storagePolicyName":{"type":"string"},"volumePath":{"type":"string"}}},"name":{"type":"string"}}}},"containers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"args":{"type":"array","items":{"type":"string"}},"command":{"type":"array","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"value":{"type":"string"},"valueFrom":{"type":"object","properties":{"configMapKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}},"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"fileKeyRef":{"type":"object","required":["key","path","volumeName"],"x-kubernetes-map-type":"atomic","properties":{"optional":{"type":"boolean"},"key":{"type":"string"},"path":{"type":"string"},"volumeName":{"type":"string"}}},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"secretKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}}}},"name":{"type":"string"}}}},"envFrom":{"type":"array","items":{"type":"object","properties":{"configMapRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}},"prefix":{"type":"string"},"secretRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}}}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"lifecycle":{"type":"object","properties":{"postStart":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"preStop":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"stopSignal":{"type":"string","enum":["","SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]}}},"livenessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"type":"object","required":["containerPort"],"properties":{"hostIP":{"type":"string"},"hostPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"name":{"type":"string"},"containerPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"protocol":{"default":"TCP","type":"string","enum":["SCTP","TCP","UDP"]}}}},"readinessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"resizePolicy":{"type":"array","items":{"type":"object","required":["resourceName","restartPolicy"],"properties":{"resourceName":{"type":"string"},"restartPolicy":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"exitCodes":{"type":"object","required":["operator"],"properties":{"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}},"operator":{"type":"string"}}},"action":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"allowPrivilegeEscalation":{"type":"boolean"},"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"capabilities":{"type":"object","properties":{"add":{"type":"array","items":{"type":"string"}},"drop":{"type":"array","items":{"type":"string"}}}},"privileged":{"type":"boolean"},"procMount":{"type":"string","enum":["","Default","Unmasked"]},"readOnlyRootFilesystem":{"type":"boolean"},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"startupProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["","FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"type":"object","required":["devicePath","name"],"properties":{"devicePath":{"type":"string"},"name":{"type":"string"}}}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"type":"object","required":["mountPath","name"],"properties":{"mountPropagation":{"type":"string","enum":["","Bidirectional","HostToContainer","None"]},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"},"subPath":{"type":"string"},"subPathExpr":{"type":"string"},"mountPath":{"type":"string"},"name":{"type":"string"}}}},"workingDir":{"type":"string"},"name":{"type":"string"}}}}}}}}}}}},"concurrencyPolicy":{"default":"Allow","type":"string","enum":["Allow","Forbid","Replace"]},"startingDeadlineSeconds":{"description":"How late a Job may start. Default: no limit.","type":"integer","minimum":1,"maximum":9007199254740991},"suspend":{"default":false,"type":"boolean"},"successfulJobsHistoryLimit":{"default":3,"type":"integer","minimum":0,"maximum":9007199254740991},"failedJobsHistoryLimit":{"default":1,"type":"integer","minimum":0,"maximum":9007199254740991}}},"status":{"type":"object","properties":{"active":{"type":"array","items":{"type":"string"}},"lastScheduleTime":{"type":"string","format":"date-time"}}}},"required":["spec"]}},"subresources":{"status":{}},"additionalPrinterColumns":[{"name":"Last","type":"date","jsonPath":".status.lastScheduleTime"},{"name":"Age","jsonPath":".metadata.creationTimestamp","type":"date"}]},{"name":"v2","served":true,"storage":false,"schema":{"openAPIV3Schema":{"type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"},"spec":{"type":"object","required":["schedule","jobTemplate"],"properties":{"schedule":{"type":"object","properties":{"minute":{"default":"*","type":"string","pattern":"^[\\w*?,/#-]+$"},"hour":{"default":"*","type":"string","pattern":"^[\\w*?,/#-]+$"},"dayOfMonth":{"default":"*","type":"string","pattern":"^[\\w*?,/#-]+$"},"month":{"default":"*","type":"string","pattern":"^[\\w*?,/#-]+$"},"dayOfWeek":{"default":"*","type":"string","pattern":"^[\\w*?,/#-]+$"}}},"timeZone":{"default":"UTC","description":"Such as Europe/Oslo.","type":"string"},"jobTemplate":{"type":"object","properties":{"metadata":{"type":"object","properties":{"name":{"type":"string"},"generateName":{"type":"string"},"namespace":{"type":"string"},"labels":{"type":"object","additionalProperties":{"type":"string"}},"annotations":{"type":"object","additionalProperties":{"type":"string"}},"finalizers":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"creationTimestamp":{"type":"string","nullable":true,"format":"date-time"}}},"spec":{"type":"object","required":["template"],"properties":{"activeDeadlineSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"backoffLimit":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"backoffLimitPerIndex":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"completionMode":{"type":"string","enum":["","Indexed","NonIndexed"]},"completions":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"managedBy":{"type":"string"},"manualSelector":{"type":"boolean"},"maxFailedIndexes":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"parallelism":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"podFailurePolicy":{"type":"object","required":["rules"],"properties":{"rules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"onExitCodes":{"type":"object","required":["operator","values"],"properties":{"containerName":{"type":"string"},"operator":{"type":"string","enum":["In","NotIn"]},"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"onPodConditions":{"type":"array","items":{"type":"object","required":["status","type"],"properties":{"status":{"type":"string"},"type":{"type":"string"}}}},"action":{"type":"string","enum":["Count","FailIndex","FailJob","Ignore"]}}}}}},"podReplacementPolicy":{"type":"string","enum":["","Failed","TerminatingOrFailed"]},"selector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"successPolicy":{"type":"object","required":["rules"],"properties":{"rules":{"type":"array","items":{"type":"object","properties":{"succeededCount":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"succeededIndexes":{"type":"string"}}}}}},"suspend":{"type":"boolean"},"ttlSecondsAfterFinished":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"template":{"type":"object","properties":{"metadata":{"type":"object","properties":{"name":{"type":"string"},"generateName":{"type":"string"},"namespace":{"type":"string"},"labels":{"type":"object","additionalProperties":{"type":"string"}},"annotations":{"type":"object","additionalProperties":{"type":"string"}},"finalizers":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"creationTimestamp":{"type":"string","nullable":true,"format":"date-time"}}},"spec":{"type":"object","required":["containers"],"properties":{"activeDeadlineSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"affinity":{"type":"object","properties":{"nodeAffinity":{"type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["preference","weight"],"properties":{"preference":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}},"matchFields":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}}}},"weight":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"object","required":["nodeSelectorTerms"],"x-kubernetes-map-type":"atomic","properties":{"nodeSelectorTerms":{"type":"array","items":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}},"matchFields":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string","enum":["DoesNotExist","Exists","Gt","In","Lt","NotIn"]}}}}}}}}}}},"podAffinity":{"type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["podAffinityTerm","weight"],"properties":{"podAffinityTerm":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}},"weight":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}}}}},"podAntiAffinity":{"type":"object","properties":{"preferredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["podAffinityTerm","weight"],"properties":{"podAffinityTerm":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}},"weight":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}}},"requiredDuringSchedulingIgnoredDuringExecution":{"type":"array","items":{"type":"object","required":["topologyKey"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"mismatchLabelKeys":{"type":"array","items":{"type":"string"}},"namespaceSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"namespaces":{"type":"array","items":{"type":"string"}},"topologyKey":{"type":"string"}}}}}}}},"automountServiceAccountToken":{"type":"boolean"},"dnsConfig":{"type":"object","properties":{"nameservers":{"type":"array","items":{"type":"string"}},"options":{"type":"array","items":{"type":"object","properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"searches":{"type":"array","items":{"type":"string"}}}},"dnsPolicy":{"type":"string","enum":["","ClusterFirst","ClusterFirstWithHostNet","Default","None"]},"enableServiceLinks":{"type":"boolean"},"ephemeralContainers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"args":{"type":"array","items":{"type":"string"}},"command":{"type":"array","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"value":{"type":"string"},"valueFrom":{"type":"object","properties":{"configMapKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}},"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"fileKeyRef":{"type":"object","required":["key","path","volumeName"],"x-kubernetes-map-type":"atomic","properties":{"optional":{"type":"boolean"},"key":{"type":"string"},"path":{"type":"string"},"volumeName":{"type":"string"}}},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"secretKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}}}},"name":{"type":"string"}}}},"envFrom":{"type":"array","items":{"type":"object","properties":{"configMapRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}},"prefix":{"type":"string"},"secretRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}}}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"lifecycle":{"type":"object","properties":{"postStart":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"preStop":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"stopSignal":{"type":"string","enum":["","SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]}}},"livenessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"type":"object","required":["containerPort"],"properties":{"hostIP":{"type":"string"},"hostPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"name":{"type":"string"},"containerPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"protocol":{"default":"TCP","type":"string","enum":["SCTP","TCP","UDP"]}}}},"readinessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"resizePolicy":{"type":"array","items":{"type":"object","required":["resourceName","restartPolicy"],"properties":{"resourceName":{"type":"string"},"restartPolicy":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"exitCodes":{"type":"object","required":["operator"],"properties":{"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}},"operator":{"type":"string"}}},"action":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"allowPrivilegeEscalation":{"type":"boolean"},"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"capabilities":{"type":"object","properties":{"add":{"type":"array","items":{"type":"string"}},"drop":{"type":"array","items":{"type":"string"}}}},"privileged":{"type":"boolean"},"procMount":{"type":"string","enum":["","Default","Unmasked"]},"readOnlyRootFilesystem":{"type":"boolean"},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"startupProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"targetContainerName":{"type":"string"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["","FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"type":"object","required":["devicePath","name"],"properties":{"devicePath":{"type":"string"},"name":{"type":"string"}}}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"type":"object","required":["mountPath","name"],"properties":{"mountPropagation":{"type":"string","enum":["","Bidirectional","HostToContainer","None"]},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"},"subPath":{"type":"string"},"subPathExpr":{"type":"string"},"mountPath":{"type":"string"},"name":{"type":"string"}}}},"workingDir":{"type":"string"},"name":{"type":"string"}}}},"hostAliases":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["ip"],"items":{"type":"object","required":["ip"],"properties":{"hostnames":{"type":"array","items":{"type":"string"}},"ip":{"type":"string"}}}},"hostIPC":{"type":"boolean"},"hostNetwork":{"type":"boolean"},"hostPID":{"type":"boolean"},"hostUsers":{"type":"boolean"},"hostname":{"type":"string"},"hostnameOverride":{"type":"string"},"imagePullSecrets":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}}},"initContainers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"args":{"type":"array","items":{"type":"string"}},"command":{"type":"array","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"value":{"type":"string"},"valueFrom":{"type":"object","properties":{"configMapKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}},"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"fileKeyRef":{"type":"object","required":["key","path","volumeName"],"x-kubernetes-map-type":"atomic","properties":{"optional":{"type":"boolean"},"key":{"type":"string"},"path":{"type":"string"},"volumeName":{"type":"string"}}},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"secretKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}}}},"name":{"type":"string"}}}},"envFrom":{"type":"array","items":{"type":"object","properties":{"configMapRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}},"prefix":{"type":"string"},"secretRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}}}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"lifecycle":{"type":"object","properties":{"postStart":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"preStop":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"stopSignal":{"type":"string","enum":["","SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]}}},"livenessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"type":"object","required":["containerPort"],"properties":{"hostIP":{"type":"string"},"hostPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"name":{"type":"string"},"containerPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"protocol":{"default":"TCP","type":"string","enum":["SCTP","TCP","UDP"]}}}},"readinessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"resizePolicy":{"type":"array","items":{"type":"object","required":["resourceName","restartPolicy"],"properties":{"resourceName":{"type":"string"},"restartPolicy":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"exitCodes":{"type":"object","required":["operator"],"properties":{"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}},"operator":{"type":"string"}}},"action":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"allowPrivilegeEscalation":{"type":"boolean"},"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"capabilities":{"type":"object","properties":{"add":{"type":"array","items":{"type":"string"}},"drop":{"type":"array","items":{"type":"string"}}}},"privileged":{"type":"boolean"},"procMount":{"type":"string","enum":["","Default","Unmasked"]},"readOnlyRootFilesystem":{"type":"boolean"},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"startupProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["","FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"type":"object","required":["devicePath","name"],"properties":{"devicePath":{"type":"string"},"name":{"type":"string"}}}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"type":"object","required":["mountPath","name"],"properties":{"mountPropagation":{"type":"string","enum":["","Bidirectional","HostToContainer","None"]},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"},"subPath":{"type":"string"},"subPathExpr":{"type":"string"},"mountPath":{"type":"string"},"name":{"type":"string"}}}},"workingDir":{"type":"string"},"name":{"type":"string"}}}},"nodeName":{"type":"string"},"nodeSelector":{"type":"object","x-kubernetes-map-type":"atomic","additionalProperties":{"type":"string"}},"os":{"type":"object","required":["name"],"properties":{"name":{"type":"string"}}},"overhead":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"preemptionPolicy":{"type":"string","enum":["","Never","PreemptLowerPriority"]},"priority":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"priorityClassName":{"type":"string"},"readinessGates":{"type":"array","items":{"type":"object","required":["conditionType"],"properties":{"conditionType":{"type":"string"}}}},"resourceClaims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"resourceClaimName":{"type":"string"},"resourceClaimTemplateName":{"type":"string"},"name":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string","enum":["","Always","Never","OnFailure"]},"runtimeClassName":{"type":"string"},"schedulerName":{"type":"string"},"schedulingGates":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"name":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"fsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"fsGroupChangePolicy":{"type":"string","enum":["","Always","OnRootMismatch"]},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxChangePolicy":{"type":"string"},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"supplementalGroups":{"type":"array","items":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}},"supplementalGroupsPolicy":{"type":"string","enum":["","Merge","Strict"]},"sysctls":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"serviceAccount":{"type":"string"},"serviceAccountName":{"type":"string"},"setHostnameAsFQDN":{"type":"boolean"},"shareProcessNamespace":{"type":"boolean"},"subdomain":{"type":"string"},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"tolerations":{"type":"array","items":{"type":"object","properties":{"effect":{"type":"string","enum":["","NoExecute","NoSchedule","PreferNoSchedule"]},"key":{"type":"string"},"operator":{"type":"string","enum":["","Equal","Exists"]},"tolerationSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"value":{"type":"string"}}}},"topologySpreadConstraints":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["topologyKey","whenUnsatisfiable"],"items":{"type":"object","required":["maxSkew","topologyKey","whenUnsatisfiable"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"matchLabelKeys":{"type":"array","items":{"type":"string"}},"minDomains":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"nodeAffinityPolicy":{"type":"string","enum":["","Honor","Ignore"]},"nodeTaintsPolicy":{"type":"string","enum":["","Honor","Ignore"]},"maxSkew":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"topologyKey":{"type":"string"},"whenUnsatisfiable":{"type":"string","enum":["DoNotSchedule","ScheduleAnyway"]}}}},"volumes":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"awsElasticBlockStore":{"type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"partition":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"readOnly":{"type":"boolean"},"volumeID":{"type":"string"}}},"azureDisk":{"type":"object","required":["diskName","diskURI"],"properties":{"cachingMode":{"type":"string","enum":["","None","ReadOnly","ReadWrite"]},"fsType":{"type":"string"},"kind":{"type":"string","enum":["","Dedicated","Managed","Shared"]},"readOnly":{"type":"boolean"},"diskName":{"type":"string"},"diskURI":{"type":"string"}}},"azureFile":{"type":"object","required":["secretName","shareName"],"properties":{"readOnly":{"type":"boolean"},"secretName":{"type":"string"},"shareName":{"type":"string"}}},"cephfs":{"type":"object","required":["monitors"],"properties":{"path":{"type":"string"},"readOnly":{"type":"boolean"},"secretFile":{"type":"string"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"user":{"type":"string"},"monitors":{"type":"array","items":{"type":"string"}}}},"cinder":{"type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"volumeID":{"type":"string"}}},"configMap":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"}}},"csi":{"type":"object","required":["driver"],"properties":{"fsType":{"type":"string"},"nodePublishSecretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"readOnly":{"type":"boolean"},"volumeAttributes":{"type":"object","additionalProperties":{"type":"string"}},"driver":{"type":"string"}}},"downwardAPI":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"items":{"type":"array","items":{"type":"object","required":["path"],"properties":{"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"path":{"type":"string"}}}}}},"emptyDir":{"type":"object","properties":{"medium":{"type":"string"},"sizeLimit":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"ephemeral":{"type":"object","properties":{"volumeClaimTemplate":{"type":"object","required":["spec"],"properties":{"metadata":{"type":"object","properties":{"name":{"type":"string"},"generateName":{"type":"string"},"namespace":{"type":"string"},"labels":{"type":"object","additionalProperties":{"type":"string"}},"annotations":{"type":"object","additionalProperties":{"type":"string"}},"finalizers":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}},"creationTimestamp":{"type":"string","nullable":true,"format":"date-time"}}},"spec":{"type":"object","properties":{"accessModes":{"type":"array","items":{"type":"string","enum":["ReadOnlyMany","ReadWriteMany","ReadWriteOnce","ReadWriteOncePod"]}},"dataSource":{"type":"object","required":["kind","name"],"x-kubernetes-map-type":"atomic","properties":{"apiGroup":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}},"dataSourceRef":{"type":"object","required":["kind","name"],"properties":{"apiGroup":{"type":"string"},"namespace":{"type":"string"},"kind":{"type":"string"},"name":{"type":"string"}}},"resources":{"type":"object","properties":{"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"selector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"storageClassName":{"type":"string"},"volumeAttributesClassName":{"type":"string"},"volumeMode":{"type":"string","enum":["","Block","Filesystem"]},"volumeName":{"type":"string"}}}}}}},"fc":{"type":"object","properties":{"fsType":{"type":"string"},"lun":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"readOnly":{"type":"boolean"},"targetWWNs":{"type":"array","items":{"type":"string"}},"wwids":{"type":"array","items":{"type":"string"}}}},"flexVolume":{"type":"object","required":["driver"],"properties":{"fsType":{"type":"string"},"options":{"type":"object","additionalProperties":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"driver":{"type":"string"}}},"flocker":{"type":"object","properties":{"datasetName":{"type":"string"},"datasetUUID":{"type":"string"}}},"gcePersistentDisk":{"type":"object","required":["pdName"],"properties":{"fsType":{"type":"string"},"partition":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"readOnly":{"type":"boolean"},"pdName":{"type":"string"}}},"gitRepo":{"type":"object","required":["repository"],"properties":{"directory":{"type":"string"},"revision":{"type":"string"},"repository":{"type":"string"}}},"glusterfs":{"type":"object","required":["endpoints","path"],"properties":{"readOnly":{"type":"boolean"},"endpoints":{"type":"string"},"path":{"type":"string"}}},"hostPath":{"type":"object","required":["path"],"properties":{"type":{"type":"string","enum":["","BlockDevice","CharDevice","Directory","DirectoryOrCreate","File","FileOrCreate","Socket"]},"path":{"type":"string"}}},"image":{"type":"object","properties":{"pullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"reference":{"type":"string"}}},"iscsi":{"type":"object","required":["iqn","lun","targetPortal"],"properties":{"chapAuthDiscovery":{"type":"boolean"},"chapAuthSession":{"type":"boolean"},"fsType":{"type":"string"},"initiatorName":{"type":"string"},"iscsiInterface":{"type":"string"},"portals":{"type":"array","items":{"type":"string"}},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"iqn":{"type":"string"},"lun":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"targetPortal":{"type":"string"}}},"nfs":{"type":"object","required":["path","server"],"properties":{"readOnly":{"type":"boolean"},"path":{"type":"string"},"server":{"type":"string"}}},"persistentVolumeClaim":{"type":"object","required":["claimName"],"properties":{"readOnly":{"type":"boolean"},"claimName":{"type":"string"}}},"photonPersistentDisk":{"type":"object","required":["pdID"],"properties":{"fsType":{"type":"string"},"pdID":{"type":"string"}}},"portworxVolume":{"type":"object","required":["volumeID"],"properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"volumeID":{"type":"string"}}},"projected":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"sources":{"type":"array","items":{"type":"object","properties":{"clusterTrustBundle":{"type":"object","required":["path"],"properties":{"labelSelector":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"matchExpressions":{"type":"array","items":{"type":"object","required":["key","operator"],"properties":{"values":{"type":"array","items":{"type":"string"}},"key":{"type":"string"},"operator":{"type":"string"}}}},"matchLabels":{"type":"object","additionalProperties":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"},"signerName":{"type":"string"},"path":{"type":"string"}}},"configMap":{"type":"object","properties":{"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"}}},"downwardAPI":{"type":"object","properties":{"items":{"type":"array","items":{"type":"object","required":["path"],"properties":{"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"path":{"type":"string"}}}}}},"podCertificate":{"type":"object","required":["keyType","signerName"],"properties":{"certificateChainPath":{"type":"string"},"credentialBundlePath":{"type":"string"},"keyPath":{"type":"string"},"maxExpirationSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"keyType":{"type":"string"},"signerName":{"type":"string"}}},"secret":{"type":"object","properties":{"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"name":{"type":"string"},"optional":{"type":"boolean"}}},"serviceAccountToken":{"type":"object","required":["path"],"properties":{"audience":{"type":"string"},"expirationSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"path":{"type":"string"}}}}}}}},"quobyte":{"type":"object","required":["registry","volume"],"properties":{"group":{"type":"string"},"readOnly":{"type":"boolean"},"tenant":{"type":"string"},"user":{"type":"string"},"registry":{"type":"string"},"volume":{"type":"string"}}},"rbd":{"type":"object","required":["image","monitors"],"properties":{"fsType":{"type":"string"},"keyring":{"type":"string"},"pool":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"user":{"type":"string"},"image":{"type":"string"},"monitors":{"type":"array","items":{"type":"string"}}}},"scaleIO":{"type":"object","required":["gateway","secretRef","system"],"properties":{"fsType":{"type":"string"},"protectionDomain":{"type":"string"},"readOnly":{"type":"boolean"},"sslEnabled":{"type":"boolean"},"storageMode":{"type":"string"},"storagePool":{"type":"string"},"volumeName":{"type":"string"},"gateway":{"type":"string"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"system":{"type":"string"}}},"secret":{"type":"object","properties":{"defaultMode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"items":{"type":"array","items":{"type":"object","required":["key","path"],"properties":{"mode":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"key":{"type":"string"},"path":{"type":"string"}}}},"optional":{"type":"boolean"},"secretName":{"type":"string"}}},"storageos":{"type":"object","properties":{"fsType":{"type":"string"},"readOnly":{"type":"boolean"},"secretRef":{"type":"object","x-kubernetes-map-type":"atomic","properties":{"name":{"default":"","type":"string"}}},"volumeName":{"type":"string"},"volumeNamespace":{"type":"string"}}},"vsphereVolume":{"type":"object","required":["volumePath"],"properties":{"fsType":{"type":"string"},"storagePolicyID":{"type":"string"},"storagePolicyName":{"type":"string"},"volumePath":{"type":"string"}}},"name":{"type":"string"}}}},"containers":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"args":{"type":"array","items":{"type":"string"}},"command":{"type":"array","items":{"type":"string"}},"env":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"value":{"type":"string"},"valueFrom":{"type":"object","properties":{"configMapKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}},"fieldRef":{"type":"object","required":["fieldPath"],"x-kubernetes-map-type":"atomic","properties":{"apiVersion":{"type":"string"},"fieldPath":{"type":"string"}}},"fileKeyRef":{"type":"object","required":["key","path","volumeName"],"x-kubernetes-map-type":"atomic","properties":{"optional":{"type":"boolean"},"key":{"type":"string"},"path":{"type":"string"},"volumeName":{"type":"string"}}},"resourceFieldRef":{"type":"object","required":["resource"],"x-kubernetes-map-type":"atomic","properties":{"containerName":{"type":"string"},"divisor":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]},"resource":{"type":"string"}}},"secretKeyRef":{"type":"object","required":["key"],"x-kubernetes-map-type":"atomic","properties":{"name":{"type":"string"},"optional":{"type":"boolean"},"key":{"type":"string"}}}}},"name":{"type":"string"}}}},"envFrom":{"type":"array","items":{"type":"object","properties":{"configMapRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}},"prefix":{"type":"string"},"secretRef":{"type":"object","properties":{"name":{"type":"string"},"optional":{"type":"boolean"}}}}}},"image":{"type":"string"},"imagePullPolicy":{"type":"string","enum":["","Always","IfNotPresent","Never"]},"lifecycle":{"type":"object","properties":{"postStart":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"preStop":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"sleep":{"type":"object","required":["seconds"],"properties":{"seconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}}},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}}},"stopSignal":{"type":"string","enum":["","SIGABRT","SIGALRM","SIGBUS","SIGCHLD","SIGCLD","SIGCONT","SIGFPE","SIGHUP","SIGILL","SIGINT","SIGIO","SIGIOT","SIGKILL","SIGPIPE","SIGPOLL","SIGPROF","SIGPWR","SIGQUIT","SIGRTMAX","SIGRTMAX-1","SIGRTMAX-10","SIGRTMAX-11","SIGRTMAX-12","SIGRTMAX-13","SIGRTMAX-14","SIGRTMAX-2","SIGRTMAX-3","SIGRTMAX-4","SIGRTMAX-5","SIGRTMAX-6","SIGRTMAX-7","SIGRTMAX-8","SIGRTMAX-9","SIGRTMIN","SIGRTMIN+1","SIGRTMIN+10","SIGRTMIN+11","SIGRTMIN+12","SIGRTMIN+13","SIGRTMIN+14","SIGRTMIN+15","SIGRTMIN+2","SIGRTMIN+3","SIGRTMIN+4","SIGRTMIN+5","SIGRTMIN+6","SIGRTMIN+7","SIGRTMIN+8","SIGRTMIN+9","SIGSEGV","SIGSTKFLT","SIGSTOP","SIGSYS","SIGTERM","SIGTRAP","SIGTSTP","SIGTTIN","SIGTTOU","SIGURG","SIGUSR1","SIGUSR2","SIGVTALRM","SIGWINCH","SIGXCPU","SIGXFSZ"]}}},"livenessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"ports":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["containerPort","protocol"],"items":{"type":"object","required":["containerPort"],"properties":{"hostIP":{"type":"string"},"hostPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"name":{"type":"string"},"containerPort":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"protocol":{"default":"TCP","type":"string","enum":["SCTP","TCP","UDP"]}}}},"readinessProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"resizePolicy":{"type":"array","items":{"type":"object","required":["resourceName","restartPolicy"],"properties":{"resourceName":{"type":"string"},"restartPolicy":{"type":"string"}}}},"resources":{"type":"object","properties":{"claims":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["name"],"items":{"type":"object","required":["name"],"properties":{"request":{"type":"string"},"name":{"type":"string"}}}},"limits":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}},"requests":{"type":"object","additionalProperties":{"minimum":-9007199254740991,"maximum":9007199254740991,"pattern":"^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?$","x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}}},"restartPolicy":{"type":"string"},"restartPolicyRules":{"type":"array","items":{"type":"object","required":["action"],"properties":{"exitCodes":{"type":"object","required":["operator"],"properties":{"values":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"integer","minimum":-2147483648,"maximum":2147483647}},"operator":{"type":"string"}}},"action":{"type":"string"}}}},"securityContext":{"type":"object","properties":{"allowPrivilegeEscalation":{"type":"boolean"},"appArmorProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"capabilities":{"type":"object","properties":{"add":{"type":"array","items":{"type":"string"}},"drop":{"type":"array","items":{"type":"string"}}}},"privileged":{"type":"boolean"},"procMount":{"type":"string","enum":["","Default","Unmasked"]},"readOnlyRootFilesystem":{"type":"boolean"},"runAsGroup":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"runAsNonRoot":{"type":"boolean"},"runAsUser":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"seLinuxOptions":{"type":"object","properties":{"level":{"type":"string"},"role":{"type":"string"},"type":{"type":"string"},"user":{"type":"string"}}},"seccompProfile":{"type":"object","required":["type"],"properties":{"localhostProfile":{"type":"string"},"type":{"type":"string","enum":["Localhost","RuntimeDefault","Unconfined"]}}},"windowsOptions":{"type":"object","properties":{"gmsaCredentialSpec":{"type":"string"},"gmsaCredentialSpecName":{"type":"string"},"hostProcess":{"type":"boolean"},"runAsUserName":{"type":"string"}}}}},"startupProbe":{"type":"object","properties":{"exec":{"type":"object","properties":{"command":{"type":"array","items":{"type":"string"}}}},"failureThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"grpc":{"type":"object","required":["port"],"properties":{"service":{"type":"string"},"port":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"httpGet":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"httpHeaders":{"type":"array","items":{"type":"object","required":["name","value"],"properties":{"name":{"type":"string"},"value":{"type":"string"}}}},"path":{"type":"string"},"scheme":{"type":"string","enum":["","HTTP","HTTPS"]},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"initialDelaySeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"periodSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"successThreshold":{"type":"integer","minimum":-2147483648,"maximum":2147483647},"tcpSocket":{"type":"object","required":["port"],"properties":{"host":{"type":"string"},"port":{"minimum":-2147483648,"maximum":2147483647,"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}]}}},"terminationGracePeriodSeconds":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"timeoutSeconds":{"type":"integer","minimum":-2147483648,"maximum":2147483647}}},"stdin":{"type":"boolean"},"stdinOnce":{"type":"boolean"},"terminationMessagePath":{"type":"string"},"terminationMessagePolicy":{"type":"string","enum":["","FallbackToLogsOnError","File"]},"tty":{"type":"boolean"},"volumeDevices":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["devicePath"],"items":{"type":"object","required":["devicePath","name"],"properties":{"devicePath":{"type":"string"},"name":{"type":"string"}}}},"volumeMounts":{"type":"array","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["mountPath"],"items":{"type":"object","required":["mountPath","name"],"properties":{"mountPropagation":{"type":"string","enum":["","Bidirectional","HostToContainer","None"]},"readOnly":{"type":"boolean"},"recursiveReadOnly":{"type":"string"},"subPath":{"type":"string"},"subPathExpr":{"type":"string"},"mountPath":{"type":"string"},"name":{"type":"string"}}}},"workingDir":{"type":"string"},"name":{"type":"string"}}}}}}}}}}}},"concurrencyPolicy":{"default":"Allow","type":"string","enum":["Allow","Forbid","Replace"]},"startingDeadlineSeconds":{"description":"How late a Job may start. Default: no limit.","type":"integer","minimum":1,"maximum":9007199254740991},"suspend":{"default":false,"type":"boolean"},"successfulJobsHistoryLimit":{"default":3,"type":"integer","minimum":0,"maximum":9007199254740991},"failedJobsHistoryLimit":{"default":1,"type":"integer","minimum":0,"maximum":9007199254740991}}},"status":{"type":"object","properties":{"active":{"type":"array","items":{"type":"string"}},"lastScheduleTime":{"type":"string","format":"date-time"}}}},"required":["spec"]}},"subresources":{"status":{}},"additionalPrinterColumns":[{"name":"Last","type":"date","jsonPath":".status.lastScheduleTime"},{"name":"Age","jsonPath":".metadata.creationTimestamp","type":"date"}]}],"conversion":{"strategy":"Webhook","webhook":{"conversionReviewVersions":["v1"],"clientConfig":{"service":{"namespace":"default","name":"cronjob-webhooks","port":443,"path":"/convert"}}}}}},"spec":{"concurrencyPolicy":"Allow","failedJobsHistoryLimit":1,"jobTemplate":{"spec":{"template":{"spec":{"containers":[{"image":"example:1","name":"a"}]}}}},"schedule":"@daily","successfulJobsHistoryLimit":3,"suspend":false,"timeZone":"UTC"}},{"crd":{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"sandboxes.example.com"},"spec":{"group":"example.com","names":{"kind":"Sandbox","listKind":"SandboxList","plural":"sandboxes","singular":"sandbox"},"scope":"Namespaced","versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":{"type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"},"spec":{"type":"object","required":["image"],"properties":{"image":{"type":"string","minLength":1},"paused":{"default":false,"type":"boolean"}}},"status":{"type":"object","properties":{"conditions":{"type":"array","description":"The latest observations of the state of this object.","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"type":"object","required":["type","status","reason","message","lastTransitionTime"],"properties":{"type":{"type":"string","minLength":1,"maxLength":316},"status":{"type":"string","enum":["True","False","Unknown"]},"reason":{"type":"string","minLength":1,"maxLength":1024},"message":{"type":"string","maxLength":32768},"lastTransitionTime":{"type":"string","format":"date-time"},"observedGeneration":{"type":"integer","minimum":0,"maximum":9007199254740991}}}}}}},"required":["spec"]}},"subresources":{"status":{}},"additionalPrinterColumns":[{"name":"State","type":"string","jsonPath":".status.conditions[0].reason"},{"name":"Age","jsonPath":".metadata.creationTimestamp","type":"date"}]}]}},"spec":{"image":"example:1","paused":false}},{"crd":{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"snapshots.example.com"},"spec":{"group":"example.com","names":{"kind":"Snapshot","listKind":"SnapshotList","plural":"snapshots","singular":"snapshot"},"scope":"Namespaced","versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":{"type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"},"spec":{"type":"object","required":["sandbox","pod"],"properties":{"sandbox":{"type":"object","required":["name","uid"],"description":"One incarnation of an object: never a later one of the same name.","x-kubernetes-validations":[{"rule":"self == oldSelf","message":"a reference cannot be changed; create a new object instead"}],"properties":{"namespace":{"type":"string","minLength":1,"maxLength":63},"name":{"type":"string","minLength":1,"maxLength":253},"uid":{"type":"string","minLength":1,"maxLength":128,"x-kubernetes-validations":[{"rule":"self == oldSelf","message":"the uid cannot be changed"}]}}},"pod":{"type":"object","required":["name","uid"],"description":"One incarnation of an object: never a later one of the same name.","x-kubernetes-validations":[{"rule":"self == oldSelf","message":"a reference cannot be changed; create a new object instead"}],"properties":{"namespace":{"type":"string","minLength":1,"maxLength":63},"name":{"type":"string","minLength":1,"maxLength":253},"uid":{"type":"string","minLength":1,"maxLength":128,"x-kubernetes-validations":[{"rule":"self == oldSelf","message":"the uid cannot be changed"}]}}}}},"status":{"type":"object","properties":{"conditions":{"type":"array","description":"The latest observations of the state of this object.","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"type":"object","required":["type","status","reason","message","lastTransitionTime"],"properties":{"type":{"type":"string","minLength":1,"maxLength":316},"status":{"type":"string","enum":["True","False","Unknown"]},"reason":{"type":"string","minLength":1,"maxLength":1024},"message":{"type":"string","maxLength":32768},"lastTransitionTime":{"type":"string","format":"date-time"},"observedGeneration":{"type":"integer","minimum":0,"maximum":9007199254740991}}}},"image":{"description":"What the Pod was running.","type":"string"}}}},"required":["spec"]}},"subresources":{"status":{}},"additionalPrinterColumns":[{"name":"State","type":"string","jsonPath":".status.conditions[0].reason"},{"name":"Age","jsonPath":".metadata.creationTimestamp","type":"date"}]}]}},"spec":{"pod":{"name":"a","uid":"7d1c5a52-0c58-4f0e-9d0b-3a6f4c2e8b91"},"sandbox":{"name":"a","uid":"7d1c5a52-0c58-4f0e-9d0b-3a6f4c2e8b91"}}},{"crd":{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"trafficpolicies.example.com"},"spec":{"group":"example.com","names":{"kind":"TrafficPolicy","listKind":"TrafficPolicyList","plural":"trafficpolicies","singular":"trafficpolicy"},"scope":"Namespaced","versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":{"type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"},"spec":{"type":"object","required":["sandbox"],"properties":{"sandbox":{"type":"object","required":["name","uid"],"description":"One incarnation of an object: never a later one of the same name.","x-kubernetes-validations":[{"rule":"self == oldSelf","message":"a reference cannot be changed; create a new object instead"}],"properties":{"namespace":{"type":"string","minLength":1,"maxLength":63},"name":{"type":"string","minLength":1,"maxLength":253},"uid":{"type":"string","minLength":1,"maxLength":128,"x-kubernetes-validations":[{"rule":"self == oldSelf","message":"the uid cannot be changed"}]}}},"allowedPorts":{"default":[],"type":"array","items":{"type":"integer","minimum":1,"maximum":65535}}}},"status":{"type":"object","properties":{"conditions":{"type":"array","description":"The latest observations of the state of this object.","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"type":"object","required":["type","status","reason","message","lastTransitionTime"],"properties":{"type":{"type":"string","minLength":1,"maxLength":316},"status":{"type":"string","enum":["True","False","Unknown"]},"reason":{"type":"string","minLength":1,"maxLength":1024},"message":{"type":"string","maxLength":32768},"lastTransitionTime":{"type":"string","format":"date-time"},"observedGeneration":{"type":"integer","minimum":0,"maximum":9007199254740991}}}}}}},"required":["spec"]}},"subresources":{"status":{}},"additionalPrinterColumns":[{"name":"State","type":"string","jsonPath":".status.conditions[0].reason"},{"name":"Age","jsonPath":".metadata.creationTimestamp","type":"date"}]}]}},"spec":{"allowedPorts":[443],"sandbox":{"name":"a","uid":"7d1c5a52-0c58-4f0e-9d0b-3a6f4c2e8b91"}}},{"crd":{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"bindings.example.com"},"spec":{"group":"example.com","names":{"kind":"Binding","listKind":"BindingList","plural":"bindings","singular":"binding"},"scope":"Namespaced","versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":{"type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"},"spec":{"type":"object","required":["account"],"properties":{"account":{"type":"string","maxLength":253,"description":"The ServiceAccount to share.","x-kubernetes-validations":[{"rule":"self == oldSelf","message":"make a new Binding for another account"}],"pattern":"^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$"}}}},"required":["spec"]}},"additionalPrinterColumns":[{"name":"Account","type":"string","jsonPath":".spec.account"},{"name":"Age","jsonPath":".metadata.creationTimestamp","type":"date"}]}]}},"spec":{"account":"shared"}},{"crd":{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"webapps.example.com"},"spec":{"group":"example.com","names":{"kind":"WebApp","listKind":"WebAppList","plural":"webapps","singular":"webapp"},"scope":"Namespaced","versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":{"type":"object","properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"},"spec":{"type":"object","required":["image"],"properties":{"image":{"type":"string","minLength":1},"replicas":{"default":1,"type":"integer","minimum":0,"maximum":9007199254740991},"port":{"default":8080,"type":"integer","minimum":1,"maximum":65535},"expose":{"default":true,"description":"Whether it gets a Service, and an entry in the directory.","type":"boolean"},"config":{"default":{},"description":"Environment variables.","type":"object","additionalProperties":{"type":"string"}},"secretName":{"description":"A Secret with more of them. A change to it restarts the Pods.","type":"string","maxLength":253,"pattern":"^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$"}}},"status":{"type":"object","properties":{"readyReplicas":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991},"conditions":{"type":"array","description":"The latest observations of the state of this object.","x-kubernetes-list-type":"map","x-kubernetes-list-map-keys":["type"],"items":{"type":"object","required":["type","status","reason","message","lastTransitionTime"],"properties":{"type":{"type":"string","minLength":1,"maxLength":316},"status":{"type":"string","enum":["True","False","Unknown"]},"reason":{"type":"string","minLength":1,"maxLength":1024},"message":{"type":"string","maxLength":32768},"lastTransitionTime":{"type":"string","format":"date-time"},"observedGeneration":{"type":"integer","minimum":0,"maximum":9007199254740991}}}}}}},"required":["spec"],"x-kubernetes-validations":[{"rule":"self.metadata.name.matches('^[a-z][a-z0-9-]{0,62}$')","message":"must be usable as a Service name"}]}},"subresources":{"status":{},"scale":{"specReplicasPath":".spec.replicas","statusReplicasPath":".status.readyReplicas"}},"additionalPrinterColumns":[{"name":"Ready","type":"string","jsonPath":".status.conditions[?(@.type==\"Ready\")].reason"},{"name":"Age","jsonPath":".metadata.creationTimestamp","type":"date"}]}]}},"spec":{"config":{"MODE":"live"},"expose":true,"image":"example:1","port":8080,"replicas":1,"secretName":"login"}}]
