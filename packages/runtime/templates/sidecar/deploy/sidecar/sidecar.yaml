# Written by `belay manifests`. Change the definitions or use an overlay, not this file.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  namespace: default
spec:
  template:
    spec:
      serviceAccountName: my-project
      volumes:
        - name: my-project
          emptyDir: {}
      initContainers:
        - name: my-project
          image: my-project:0.1.0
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
            - name: CONFIG_DIR
              value: /config
          ports:
            - name: belay-metrics
              containerPort: 9440
          resources:
            requests:
              cpu: 10m
              memory: 96Mi
          volumeMounts:
            - name: my-project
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
