# Scrapes every container, sidecars included, that has a port called belay-metrics.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: belay
spec:
  namespaceSelector: { any: true }
  selector: {}
  podMetricsEndpoints:
    # Often enough to see a stuck handler before the liveness probe restarts its process.
    - { port: belay-metrics, path: /metrics, interval: 15s }
