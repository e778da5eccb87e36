# Stands for your application. The component in sidecar/ adds the sidecar, its account and the volume.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  namespace: default
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: app }
  template:
    metadata:
      labels: { app.kubernetes.io/name: app }
    spec:
      containers:
        - name: app
          image: docker.io/library/busybox:1.37
          command: [sh, -c, 'trap exit TERM; while :; do cat /config/*.json; sleep 10 & wait; done']
          volumeMounts:
            - name: my-project
              mountPath: /config
              readOnly: true
