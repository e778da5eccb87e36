# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sandbox
  namespace: default
  labels:
    app.kubernetes.io/name: sandbox
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: sandbox
  template:
    metadata:
      labels:
        app.kubernetes.io/name: sandbox
    spec:
      serviceAccountName: sandbox
      containers:
        - name: sandbox
          image: belay-examples:0.2.0
          args: [sandbox.js]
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
            - name: API_PORT
              value: "8080"
          ports:
            - name: belay-metrics
              containerPort: 9440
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
