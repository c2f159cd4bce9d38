# Jobs and CronJobs.
--- # an indexed Job at its edges
# accepts: job-restart-policy, job-count, indexed-job, job-selector, job-manager
# accepts: pod-failure-policy, success-policy
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  completionMode: Indexed
  completions: 100000
  parallelism: 100000
  backoffLimitPerIndex: 0
  managedBy: example.com/queue
  selector: {matchLabels: {job-name: demo}}
  successPolicy: {rules: [{succeededIndexes: "0,2-3", succeededCount: 3}]}
  podFailurePolicy:
    rules:
      - {action: FailIndex, onExitCodes: {containerName: app, operator: NotIn, values: [0, 1]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
--- # the default restart policy does not suit a Job
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template: {spec: {containers: [{name: app, image: nginx}]}} # error: job-restart-policy
--- # a failure policy needs pods that do not restart
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  podFailurePolicy: {}
  template: {spec: {restartPolicy: OnFailure, containers: [{name: app, image: nginx}]}} # error: job-restart-policy
--- # a backoff limit is not negative
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  backoffLimit: -1 # error: job-count
--- # completions default to one
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  completionMode: Indexed
--- # unless parallelism is set
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec: # error: indexed-job
  completionMode: Indexed
  parallelism: 2
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}
--- # only an indexed Job has limits per index
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  backoffLimitPerIndex: 1 # error: indexed-job
--- # a selector of its own is manual
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  selector: {matchLabels: {app: web}} # error: job-selector
--- # a manual selector
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  manualSelector: true
  selector: {matchLabels: {app: web}}
--- # an exported Job keeps the uid of the old one
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {controller-uid: 0a1b2c}} # error: job-selector
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
--- # a Job's longest name
# accepts: job-name
apiVersion: batch/v1
kind: Job
metadata: {name: <63*a>}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
--- # a CronJob leaves room in its name
apiVersion: batch/v1
kind: CronJob
metadata: {name: <53*a>} # error: job-name
spec:
  schedule: 0 3 * * *
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
--- # a manager has a domain
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  managedBy: queue # error: job-manager
--- # very many completions, few enough at a time
# accepts: large-indexed-job
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}
  completionMode: Indexed
  completions: 100001
  parallelism: 10000
--- # a very large Job
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  completionMode: Indexed
  completions: 100001
  parallelism: 10001 # warning: large-indexed-job
--- # exit codes ascend
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [2, 1]}}]} # error: pod-failure-policy
--- # a failure rule matches something
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  podFailurePolicy: {rules: [{action: FailJob}]} # error: pod-failure-policy
--- # a success rule names indexes that exist
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}
  completionMode: Indexed
  completions: 3
  successPolicy: {rules: [{succeededIndexes: 0-3}]} # error: success-policy
--- # a day that never comes
# accepts: cron-schedule, cron-time-zone, cron-host-time-zone, cron-limit
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  schedule: "*/90 ? 31 FEB mon-fri"
  timeZone: Etc/GMT+5
  successfulJobsHistoryLimit: 0
--- # a CronJob's pod condition has a default status from 1.34
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}
      podFailurePolicy:
        rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}] # error in 1.32, 1.33: pod-failure-policy
--- # an index is added to a generated name
apiVersion: batch/v1
kind: Job
metadata: {generateName: <57*a>} # error: indexed-job
spec: {completionMode: Indexed, template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
--- # Sunday is 0
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  schedule: 0 3 * * 7 # error: cron-schedule
--- # there is no field for seconds
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  schedule: 0 0 3 * * * # error: cron-schedule
--- # a schedule names no zone
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  schedule: CRON_TZ=UTC 0 3 * * * # error: cron-schedule
--- # a zone is from the database
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  schedule: 0 3 * * *
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  timeZone: PST # error: cron-time-zone
--- # a history limit is not negative
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  schedule: 0 3 * * *
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  failedJobsHistoryLimit: -1 # error: cron-limit
--- # a zone that depends on the server's host
# server: varies
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  schedule: 0 3 * * *
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  timeZone: posix/UTC # warning: cron-host-time-zone
--- # no host has a variant of an unknown zone
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  schedule: 0 3 * * *
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}
  timeZone: posix/PST # error: cron-time-zone
