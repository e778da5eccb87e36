# promtool test rules deploy/monitoring/alerts.test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - name: mismatches alert when they last, not in a trickle or a burst
    interval: 1m
    input_series:
      - series: belay_incarnation_mismatches_total{namespace="ops", controller="lasting", kind="Pod", reason="gone"}
        values: 0+4x30
      - series: belay_incarnation_mismatches_total{namespace="ops", controller="lasting", kind="Pod", reason="replaced"}
        values: 0+4x30
      - series: belay_incarnation_mismatches_total{namespace="ops", controller="trickle", kind="Pod"}
        values: 0+5x30
      - series: belay_incarnation_mismatches_total{namespace="ops", controller="burst", kind="Pod"}
        values: 0+0x16 900+0x13
    alert_rule_test:
      - { eval_time: 14m, alertname: BelayMismatchRate, exp_alerts: [] }
      - eval_time: 20m
        alertname: BelayMismatchRate
        exp_alerts:
          - exp_labels: { severity: warning, namespace: ops, controller: lasting, kind: Pod }
            exp_annotations:
              summary: Controller "lasting" keeps meeting Pod objects that were replaced or are gone.
              runbook_url: docs/runbook.md#belaymismatchrate

  - name: failures make a retry storm, and healthy requeues do not
    interval: 1m
    input_series:
      - series: belay_reconcile_retries_total{namespace="ops", controller="failing", reason="error"}
        values: 0+120x30
      - series: belay_reconcile_retries_total{namespace="ops", controller="polling", reason="error"}
        values: 0+30x30
      - series: workqueue_retries_total{namespace="ops", controller="polling"}
        values: 0+6000x30
    alert_rule_test:
      - { eval_time: 9m, alertname: BelayRetryStorm, exp_alerts: [] }
      - eval_time: 20m
        alertname: BelayRetryStorm
        exp_alerts:
          - exp_labels: { severity: warning, namespace: ops, controller: failing }
            exp_annotations:
              summary: Controller "failing" fails 2 reconciles a second.
              runbook_url: docs/runbook.md#belayretrystorm

  - name: a watch alerts when it stays down, not when the API server restarts
    interval: 1m
    input_series:
      - series: belay_watch_healthy{namespace="ops", instance="a", kind="Secret", scope="*"}
        values: 1 0+0x10
      - series: belay_watch_healthy{namespace="ops", instance="b", kind="Secret", scope="*"}
        values: 1+0x5 0 0 0 1 1
    alert_rule_test:
      - eval_time: 8m
        alertname: BelayWatchStalled
        exp_alerts:
          - exp_labels: { severity: critical, namespace: ops, instance: a, kind: Secret, scope: '*' }
            exp_annotations:
              summary: a does not see changes to Secret objects.
              runbook_url: docs/runbook.md#belaywatchstalled

  - name: a RoleBinding that is a few minutes late is no alert, and one that stays away is
    interval: 1m
    input_series:
      - series: belay_namespaces_stalled{namespace="ops", instance="a", selector="tenant"}
        values: 1+0x9 0+0x9 2+0x20
    alert_rule_test:
      - { eval_time: 18m, alertname: BelayNamespaceStalled, exp_alerts: [] }
      - eval_time: 38m
        alertname: BelayNamespaceStalled
        exp_alerts:
          - exp_labels: { severity: warning, namespace: ops, selector: tenant }
            exp_annotations:
              summary: 2 of the namespaces that match "tenant" cannot be watched.
              runbook_url: docs/runbook.md#belaynamespacestalled

  - name: a stuck handler is reported even after the restart that cured it
    interval: 1m
    input_series:
      - series: belay_stuck_handlers{namespace="ops", controller="webapp"}
        values: 0 0 1 0+0x30
    alert_rule_test:
      - { eval_time: 1m, alertname: BelayHandlerStuck, exp_alerts: [] }
      - eval_time: 10m
        alertname: BelayHandlerStuck
        exp_alerts:
          - exp_labels: { severity: warning, namespace: ops, controller: webapp }
            exp_annotations:
              summary: A handler of controller "webapp" has ignored its timeout.
              runbook_url: docs/runbook.md#belayhandlerstuck
      - { eval_time: 20m, alertname: BelayHandlerStuck, exp_alerts: [] }

  - name: a lease alerts when all stand by or all are down, not on a failover or for a Go controller
    interval: 1m
    input_series:
      - series: leader_election_master_status{namespace="ops", name="standing-by", instance="a"}
        values: 0+0x20
      - series: leader_election_master_status{namespace="ops", name="down", instance="b"}
        values: 1 1 1 stale
      - series: leader_election_master_status{namespace="ops", name="failover", instance="c"}
        values: 1+0x7 stale
      - series: leader_election_master_status{namespace="ops", name="failover", instance="d"}
        values: 0+0x10 1+0x9
      - series: leader_election_master_status{namespace="ops", name="go", instance="e"}
        values: 0+0x20
      - { series: 'belay_leader_catching_up{instance="a"}', values: 0+0x20 } # It has webhooks and no controller.
      - { series: 'belay_stuck_handlers{instance="b"}', values: 0 0 0 stale }
      - { series: 'belay_stuck_handlers{instance="c"}', values: 0+0x7 stale }
      - { series: 'belay_stuck_handlers{instance="d"}', values: 0+0x20 }
    alert_rule_test:
      - eval_time: 10m
        alertname: BelayNoLeader
        exp_alerts:
          - exp_labels: { severity: critical, namespace: ops, name: standing-by }
            exp_annotations:
              summary: No replica holds the Lease "standing-by", so nothing is reconciled.
              runbook_url: docs/runbook.md#belaynoleader
          - exp_labels: { severity: critical, namespace: ops, name: down }
            exp_annotations:
              summary: No replica holds the Lease "down", so nothing is reconciled.
              runbook_url: docs/runbook.md#belaynoleader

  - name: a bucket alerts when nobody holds it, not when it moves
    interval: 1m
    input_series:
      - {
          series: 'belay_bucket_held{namespace="ops", name="op", bucket="0", instance="a"}',
          values: 1+0x7 0+0x12,
        }
      - {
          series: 'belay_bucket_held{namespace="ops", name="op", bucket="0", instance="b"}',
          values: 0+0x10 1+0x9,
        }
      - { series: 'belay_bucket_held{namespace="ops", name="op", bucket="1", instance="a"}', values: 0+0x20 }
      - {
          series: 'belay_bucket_held{namespace="ops", name="op", bucket="1", instance="b"}',
          values: 1 1 0+0x18,
        }
    alert_rule_test:
      - eval_time: 10m
        alertname: BelayBucketNotHeld
        exp_alerts:
          - exp_labels: { severity: critical, namespace: ops, name: op, bucket: '1' }
            exp_annotations:
              summary: No replica of "op" holds bucket 1, so its objects are not reconciled.
              runbook_url: docs/runbook.md#belaybucketnotheld

  - name: a fight alerts while it goes on, and not once it has ended
    interval: 1m
    input_series:
      - series: belay_write_fights_total{namespace="ops", controller="fighting"}
        values: 0+2x30
      - series: belay_write_fights_total{namespace="ops", controller="brief"}
        values: 0 3 6+0x28
    alert_rule_test:
      - { eval_time: 9m, alertname: BelayWriteFight, exp_alerts: [] }
      - eval_time: 20m
        alertname: BelayWriteFight
        exp_alerts:
          - exp_labels: { severity: warning, namespace: ops, controller: fighting }
            exp_annotations:
              summary: Controller "fighting" and another writer keep answering each other's writes.
              runbook_url: docs/runbook.md#belaywritefight

  - name: a webhook alerts on its handler's failures and on HTTP errors, and not on refusals or for a Go controller
    interval: 1m
    input_series:
      - { series: 'belay_webhook_certificate_expiry_timestamp_seconds{namespace="ops"}', values: 1+0x20 }
      - series: controller_runtime_webhook_requests_total{namespace="ops", webhook="/validate/slow", code="200"}
        values: 0+100x20
      - series: belay_webhook_reviews_total{namespace="ops", webhook="/validate/slow", result="timeout"}
        values: 0+10x20
      - series: controller_runtime_webhook_requests_total{namespace="ops", webhook="/validate/strict", code="200"}
        values: 0+100x20
      - series: belay_webhook_reviews_total{namespace="ops", webhook="/validate/strict", result="refused"}
        values: 0+99x20
      - series: belay_webhook_reviews_total{namespace="ops", webhook="/validate/strict", result="error"}
        values: 0+1x20
      - series: controller_runtime_webhook_requests_total{namespace="ops", webhook="/convert", code="500"}
        values: 0+1x20
      - series: controller_runtime_webhook_requests_total{namespace="go", webhook="/convert", code="500"}
        values: 0+1x20
    alert_rule_test:
      - { eval_time: 4m, alertname: BelayWebhookFailing, exp_alerts: [] }
      - eval_time: 15m
        alertname: BelayWebhookFailing
        exp_alerts:
          - exp_labels: { severity: critical, namespace: ops, webhook: /validate/slow }
            exp_annotations:
              summary: Calls to the webhook /validate/slow are failing.
              runbook_url: docs/runbook.md#belaywebhookfailing
          - exp_labels: { severity: critical, namespace: ops, webhook: /convert }
            exp_annotations:
              summary: Calls to the webhook /convert are failing.
              runbook_url: docs/runbook.md#belaywebhookfailing

  - name: config-sync alerts on a problem or a failed reload that lasts, and not while its application starts
    interval: 1m
    input_series:
      - { series: 'config_sync_problems{namespace="ops", instance="a", reason="clash"}', values: 2+0x30 }
      - {
          series: 'config_sync_problems{namespace="ops", instance="a", reason="download"}',
          values: 1 1 0+0x28,
        }
      - {
          series: 'config_sync_last_reload_failed{namespace="ops", instance="a", step="request"}',
          values: 1+0x30,
        }
      - {
          series: 'config_sync_last_reload_failed{namespace="ops", instance="b", step="request"}',
          values: 1 1 0+0x28,
        }
    alert_rule_test:
      - { eval_time: 1m, alertname: BelayConfigSyncOutOfSync, exp_alerts: [] }
      - { eval_time: 1m, alertname: BelayConfigSyncReloadFailing, exp_alerts: [] }
      - eval_time: 20m
        alertname: BelayConfigSyncOutOfSync
        exp_alerts:
          - exp_labels: { severity: warning, namespace: ops, instance: a, reason: clash }
            exp_annotations:
              summary: config-sync on a cannot bring some files up to date (clash).
              runbook_url: docs/runbook.md#belayconfigsyncoutofsync
      - eval_time: 20m
        alertname: BelayConfigSyncReloadFailing
        exp_alerts:
          - exp_labels: { severity: warning, namespace: ops, instance: a, step: request }
            exp_annotations:
              summary: The reload request of config-sync on a fails, so its application may use outdated files.
              runbook_url: docs/runbook.md#belayconfigsyncreloadfailing
