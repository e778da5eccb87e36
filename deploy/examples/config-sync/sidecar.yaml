# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: your-application
  namespace: default
spec:
  template:
    spec:
      serviceAccountName: config-sync
      volumes:
        - name: config-sync
          emptyDir: {}
      initContainers:
        - name: config-sync
          image: belay-examples:0.2.0
          args: [config-sync.js]
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: FOLDER
              value: /config
            - name: LABEL
              value: config-sync
            - name: HEALTH_PORT
              value: "9441"
          ports:
            - name: belay-metrics
              containerPort: 9441
          resources:
            requests:
              cpu: 10m
              memory: 96Mi
          volumeMounts:
            - name: config-sync
              mountPath: /config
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
              port: 9441
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          livenessProbe:
            httpGet:
              path: /healthz
              port: 9441
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
