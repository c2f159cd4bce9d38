--- # all pods
# accepts: disruption-budget
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: demo}
spec: {maxUnavailable: 100%}
--- # both bounds
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: demo}
spec: {minAvailable: 1, maxUnavailable: 1} # error: disruption-budget
--- # the highest priority
# accepts: priority-class
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: demo}
value: 1000000000
--- # a priority above it
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: demo}
value: 1000000001 # error: priority-class
--- # a lease of no length
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: demo}
spec: {leaseDurationSeconds: 0} # error: lease
--- # a scoped quota
# accepts: quota-limit, quota-scope, quota-requests-above-limits
apiVersion: v1
kind: ResourceQuota
metadata: {name: demo}
spec:
  hard: {pods: 5, requests.cpu: 2, limits.cpu: 2, count/jobs.batch: 1}
  scopes: [NotTerminating]
--- # an unknown resource
apiVersion: v1
kind: ResourceQuota
metadata: {name: demo}
spec: {hard: {deployments: 5}} # error: quota-limit
--- # half a pod
apiVersion: v1
kind: ResourceQuota
metadata: {name: demo}
spec: {hard: {pods: 500m}} # error: quota-limit
--- # a scope that does not apply
apiVersion: v1
kind: ResourceQuota
metadata: {name: demo}
spec: {hard: {cpu: 1}, scopes: [BestEffort]} # error: quota-scope
--- # requests above limits
apiVersion: v1
kind: ResourceQuota
metadata: {name: demo}
spec: {hard: {requests.cpu: 2, limits.cpu: 1}} # warning: quota-requests-above-limits
--- # bounds in order
# accepts: limit-range-item, limit-range-order
apiVersion: v1
kind: LimitRange
metadata: {name: demo}
spec:
  limits:
    - {type: Container, min: {cpu: 1}, default: {cpu: 1000m}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 2}}
    - {type: PersistentVolumeClaim, max: {storage: 1Gi}}
--- # a default for pods
apiVersion: v1
kind: LimitRange
metadata: {name: demo}
spec: {limits: [{type: Pod, default: {cpu: 1}}]} # error: limit-range-item
--- # a minimum above the maximum
apiVersion: v1
kind: LimitRange
metadata: {name: demo}
spec: {limits: [{type: Container, min: {memory: 2Gi}, max: {memory: 2G}}]} # error: limit-range-order
--- # a node with taints and ranges
# accepts: node-taint, node-resources
apiVersion: v1
kind: Node
metadata: {name: demo}
spec:
  podCIDRs: [10.0.0.0/24, "fd00::/64"]
  taints: [{key: a, effect: NoSchedule}, {key: a, effect: NoExecute}]
--- # the same taint twice
apiVersion: v1
kind: Node
metadata: {name: demo}
spec: {taints: [{key: a, effect: NoSchedule}, {key: a, effect: NoSchedule}]} # error: node-taint
--- # a negative capacity
apiVersion: v1
kind: Node
metadata: {name: demo}
status: {capacity: {cpu: -1}} # error: node-resources
--- # the standard finalizer
# accepts: namespace-finalizer
apiVersion: v1
kind: Namespace
metadata: {name: demo}
spec: {finalizers: [kubernetes]}
--- # another without a domain
apiVersion: v1
kind: Namespace
metadata: {name: demo}
spec: {finalizers: [cleanup]} # error: namespace-finalizer
--- # a complete event
# accepts: event
apiVersion: events.k8s.io/v1
kind: Event
metadata: {name: demo}
eventTime: "2024-02-29T10:00:00.000000Z"
reportingController: example.com/gardener
reportingInstance: one
action: Water
reason: Dry
type: Normal
--- # an unknown type
apiVersion: events.k8s.io/v1
kind: Event
metadata: {name: demo}
eventTime: "2024-02-29T10:00:00.000000Z"
reportingController: example.com/gardener
reportingInstance: one
action: Water
reason: Dry
type: Info # error: event
--- # the server overwrites a Namespace's name label
# accepts: label
apiVersion: v1
kind: Namespace
metadata: {name: demo, labels: {kubernetes.io/metadata.name: "${NAME}"}}
