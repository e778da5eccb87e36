# A Prometheus rule file. Each expression is a signal followed by its threshold.
groups:
  - name: belay
    rules:
      - alert: BelayMismatchRate
        expr: sum by (namespace, controller, kind) (rate(belay_incarnation_mismatches_total[5m])) > 0.1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Controller "{{ $labels.controller }}" keeps meeting {{ $labels.kind }} objects that were replaced or are gone.'
          runbook_url: docs/runbook.md#belaymismatchrate

      # Not workqueue_retries_total, which counts healthy requeues too.
      - alert: BelayRetryStorm
        expr: sum by (namespace, controller) (rate(belay_reconcile_retries_total[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Controller "{{ $labels.controller }}" fails {{ $value | humanize }} reconciles a second.'
          runbook_url: docs/runbook.md#belayretrystorm

      # The backoff of a fight stops at 30 s, so one that goes on counts several times in each window.
      - alert: BelayWriteFight
        expr: sum by (namespace, controller) (increase(belay_write_fights_total[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Controller "{{ $labels.controller }}" and another writer keep answering each other''s writes.'
          runbook_url: docs/runbook.md#belaywritefight

      - alert: BelayWatchStalled
        expr: min by (namespace, instance, kind, scope) (belay_watch_healthy) < 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} does not see changes to {{ $labels.kind }} objects.'
          runbook_url: docs/runbook.md#belaywatchstalled

      - alert: BelayNamespaceStalled
        expr: max by (namespace, selector) (belay_namespaces_stalled) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} of the namespaces that match "{{ $labels.selector }}" cannot be watched.'
          runbook_url: docs/runbook.md#belaynamespacestalled

      # The liveness probe soon restarts such a process and clears the gauge, so this looks back.
      - alert: BelayHandlerStuck
        expr: max by (namespace, controller) (max_over_time(belay_stuck_handlers[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: 'A handler of controller "{{ $labels.controller }}" has ignored its timeout.'
          runbook_url: docs/runbook.md#belayhandlerstuck

      # A replica that has stopped answering counts as 0 for an hour, so this also fires when all are down.
      # Go controllers export the same gauge. The `and` leaves them out, by gauges that only Belay has.
      - alert: BelayNoLeader
        expr: |-
          max by (namespace, name) (
            (leader_election_master_status or 0 * last_over_time(leader_election_master_status[1h]))
            and on (job, instance)
            (last_over_time(belay_stuck_handlers[1h]) or last_over_time(belay_leader_catching_up[1h]))
          ) < 1
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: 'No replica holds the Lease "{{ $labels.name }}", so nothing is reconciled.'
          runbook_url: docs/runbook.md#belaynoleader

      # Each replica reports every bucket. When all replicas are down, BelayNoLeader fires.
      - alert: BelayBucketNotHeld
        expr: max by (namespace, name, bucket) (belay_bucket_held) < 1
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: 'No replica of "{{ $labels.name }}" holds bucket {{ $labels.bucket }}, so its objects are not reconciled.'
          runbook_url: docs/runbook.md#belaybucketnotheld

      # A handler's failure is answered with HTTP 200, so it is counted apart from the calls that got an HTTP error.
      # Go controllers export the same calls; the `and` leaves them out.
      - alert: BelayWebhookFailing
        expr: |-
          (
            sum by (namespace, webhook) (
              rate(belay_webhook_reviews_total{result=~"error|timeout"}[5m])
              or rate(controller_runtime_webhook_requests_total{code!="200"}[5m])
            )
            / sum by (namespace, webhook) (rate(controller_runtime_webhook_requests_total[5m]))
            and on (namespace) belay_webhook_certificate_expiry_timestamp_seconds
          ) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'Calls to the webhook {{ $labels.webhook }} are failing.'
          runbook_url: docs/runbook.md#belaywebhookfailing

      - alert: BelayConfigSyncOutOfSync
        expr: max by (namespace, instance, reason) (config_sync_problems) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'config-sync on {{ $labels.instance }} cannot bring some files up to date ({{ $labels.reason }}).'
          runbook_url: docs/runbook.md#belayconfigsyncoutofsync

      # Not the rate of errors: a refused request is repeated only after 5 to 10 minutes.
      - alert: BelayConfigSyncReloadFailing
        expr: max by (namespace, instance, step) (config_sync_last_reload_failed) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'The reload {{ $labels.step }} of config-sync on {{ $labels.instance }} fails, so its application may use outdated files.'
          runbook_url: docs/runbook.md#belayconfigsyncreloadfailing
