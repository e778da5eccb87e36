# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cronjob
  namespace: default
  labels:
    app.kubernetes.io/name: cronjob
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cronjob
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cronjob
    spec:
      serviceAccountName: cronjob
      terminationGracePeriodSeconds: 40
      topologySpreadConstraints:
        - maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          topologyKey: kubernetes.io/hostname
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: cronjob
      containers:
        - name: cronjob
          image: belay-examples:0.2.0
          args: [cronjob.js]
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: POD_UID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.uid
            - name: LEADER_ELECTION
              value: "true"
          ports:
            - name: belay-metrics
              containerPort: 9440
            - name: belay-webhooks
              containerPort: 9443
          resources:
            requests:
              cpu: 10m
              memory: 96Mi
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
            seccompProfile:
              type: RuntimeDefault
          startupProbe:
            httpGet:
              path: /healthz
              port: 9440
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 120
          livenessProbe:
            httpGet:
              path: /healthz
              port: 9440
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          readinessProbe:
            httpGet:
              path: /readyz
              port: 9440
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
---
apiVersion: v1
kind: Service
metadata:
  name: cronjob-webhooks
  namespace: default
  labels:
    app.kubernetes.io/name: cronjob
spec:
  selector:
    app.kubernetes.io/name: cronjob
  ports:
    - name: https
      port: 443
      targetPort: belay-webhooks
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: cronjob
  namespace: default
  labels:
    app.kubernetes.io/name: cronjob
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: cronjob
