# Affinity, topology spread, tolerations and runtime classes.
--- # scheduling at its edges
# accepts: node-affinity, affinity-weight, pod-affinity, topology-spread, no-pod-selector, unmatchable-node-label
# accepts: toleration, deprecated-node-label
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  nodeSelector: {kubernetes.io/os: linux}
  tolerations: [{operator: Exists}, {key: spot, effect: NoExecute, tolerationSeconds: -1}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1}
        - {weight: 100, preference: {matchExpressions: [{key: cores, operator: Gt, values: [many]}]}}
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}, matchLabelKeys: [app]}]
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, minDomains: 1, labelSelector: {}}
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}
--- # a node selector has a term
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: []} # error: node-affinity
--- # Gt compares with one value
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: cores, operator: Gt, values: ["1", "2"]}]}] # error: node-affinity
--- # a required value is a label value from 1.33
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - key: disk
                operator: In
                values: [very fast] # error in 1.33, 1.34: label # warning in 1.32: unmatchable-node-label
--- # a weight is at most 100
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 101}]}} # error: affinity-weight
--- # a term has a topology key
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "", labelSelector: {}}] # error: pod-affinity
--- # a term without a selector matches nothing
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}] # warning: no-pod-selector
--- # a skew is positive
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  topologySpreadConstraints:
    - {maxSkew: 0, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {}} # error: topology-spread
--- # from 1.34 a label key may be in the selector once
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [app] # error in 1.32, 1.33: topology-spread
--- # Exists takes no value
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  tolerations: [{key: spot, operator: Exists, value: "true"}] # error: toleration
--- # only Exists needs no key
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  tolerations: [{effect: NoSchedule}] # error: toleration
--- # only an eviction is delayed
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  tolerations: [{key: spot, effect: NoSchedule, tolerationSeconds: 60}] # error: toleration
--- # the beta labels are gone from new nodes
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  nodeSelector: {beta.kubernetes.io/os: linux} # warning: deprecated-node-label
--- # a runtime class
# accepts: runtime-class
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: demo}
handler: runsc
overhead: {podFixed: {cpu: 250m}}
scheduling: {tolerations: [{key: sandbox}, {key: sandbox, effect: NoSchedule}]}
--- # a handler has no dot
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: demo}
handler: io.containerd.runsc # error: runtime-class
