# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: your-application
  namespace: default
spec:
  template:
    spec:
      serviceAccountName: pod-role
      initContainers:
        - name: pod-role
          image: belay-examples:0.2.0
          args: [pod-role.js]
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
          restartPolicy: Always
          startupProbe:
            httpGet:
              path: /readyz
              port: 9440
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          livenessProbe:
            httpGet:
              path: /healthz
              port: 9440
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
