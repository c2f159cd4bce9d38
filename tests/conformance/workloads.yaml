# Deployments, StatefulSets, DaemonSets and the older controllers.
--- # a Deployment at its edges
# accepts: workload-spec, workload-pod-policy, workload-count, update-strategy, progress-deadline
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Always, containers: [{name: app, image: nginx}]}
  replicas: 0
  minReadySeconds: 599
  strategy: {type: "", rollingUpdate: {maxUnavailable: 0, maxSurge: 200%}}
--- # a ReplicaSet has a template
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: demo}
spec: {selector: {matchLabels: {app: web}}} # error: workload-spec
--- # a selector is not empty
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  selector: {} # error: workload-selector
--- # a template has the selected labels
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: api}} # error: workload-selector
    spec: {containers: [{name: app, image: nginx}]}
--- # a template meets the selected expressions
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: demo}
spec:
  selector: {matchExpressions: [{key: app, operator: NotIn, values: [web]}]}
  template:
    metadata: {labels: {app: web}} # error: workload-selector
    spec: {containers: [{name: app, image: nginx}]}
--- # a controller's selector defaults to its labels
apiVersion: v1
kind: ReplicationController
metadata: {name: demo}
spec: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
--- # so it needs one of them
apiVersion: v1
kind: ReplicationController
metadata: {name: demo}
spec: {template: {spec: {containers: [{name: app, image: nginx}]}}} # error: workload-selector
--- # its pods always restart
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]} # error: workload-pod-policy
--- # replicas are not negative
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  replicas: -1 # error: workload-count
--- # a template's generation is a number
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: demo, annotations: {deprecated.daemonset.template.generation: two}} # error: workload-count
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}
--- # Recreate does not roll
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  strategy: {type: Recreate, rollingUpdate: {}} # error: update-strategy
--- # a rollout can proceed
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  strategy: {rollingUpdate: {maxUnavailable: 0%, maxSurge: 0}} # error: update-strategy
--- # a quoted count is no percentage
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  strategy: {rollingUpdate: {maxSurge: "1"}} # error: update-strategy
--- # a surge clashes with the default maxUnavailable
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  updateStrategy: {rollingUpdate: {maxSurge: 1}} # error: update-strategy
--- # OnDelete ignores the bounds
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: many}}
--- # a deadline outlasts the wait for readiness
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  minReadySeconds: 60
  progressDeadlineSeconds: 60 # error: progress-deadline
--- # a claim template is a volume, in place of one of its name
# accepts: stateful-set, refused-later, unbounded-history
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  revisionHistoryLimit: 0
  template:
    metadata: {labels: {app: web}}
    spec:
      subdomain: Set By The Controller
      containers: [{name: app, image: nginx, volumeMounts: [{name: data, mountPath: /data}]}]
      volumes: [{name: data, persistentVolumeClaim: {}}]
  volumeClaimTemplates:
    - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
--- # a service's name is checked from 1.33
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  serviceName: web.default # error in 1.33, 1.34: stateful-set
--- # claims are retained or deleted
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Keep} # error: stateful-set
--- # its pods are checked from 1.34
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app}]} # error in 1.34: container-image # warning in 1.32, 1.33: refused-later
--- # its claims are checked from 1.34
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce]} # error in 1.34: storage-size # warning in 1.32, 1.33: refused-later
--- # its pods always had to decode
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 5}]} # error: wrong-type
--- # a negative history is endless
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
  revisionHistoryLimit: -1 # warning: unbounded-history
--- # a revision needs no number
# accepts: controller-revision
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: demo}
data: {}
--- # a revision's data is a map
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: demo}
data: [] # error: controller-revision
