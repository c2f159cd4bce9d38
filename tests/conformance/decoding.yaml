--- # null is absent, or the zero value
# accepts: unknown-field, wrong-type, base64
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
immutable: null
data: {a: null}
binaryData: {b: aGk=, c: [104, 105]}
--- # a misspelt field
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
dat: {a: b} # error: unknown-field
--- # an unknown field, even when null
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
colour: null # error: unknown-field
--- # a field one level too high is one mistake
apiVersion: v1
kind: ConfigMap
metadata: {}
name: demo # error: unknown-field
--- # containers at the level of the Deployment are one mistake
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
  containers: [{name: app, image: app}] # error: unknown-field
--- # an unquoted no
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data:
  debug: no # error: wrong-type
--- # an integer beyond 32 bits
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: demo}
spec: {leaseDurationSeconds: 2147483648} # error: wrong-type
--- # whole floats and times
# accepts: time, lease
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: demo, creationTimestamp: "2024-02-29T10:00:00Z"}
spec: {leaseDurationSeconds: 1.0, renewTime: "2024-02-29T10:00:00.000000Z"}
--- # a time without its microseconds
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: demo}
spec: {renewTime: "2024-02-29T10:00:00Z"} # error: time
--- # odd but valid quantities
# accepts: quantity
apiVersion: v1
kind: ResourceQuota
metadata: {name: demo}
spec: {hard: {cpu: 1.5, memory: " 1Gi ", requests.storage: 129e6}}
--- # megabytes are not a unit
apiVersion: v1
kind: ResourceQuota
metadata: {name: demo}
spec: {hard: {memory: 512MB}} # error: quantity
--- # base64 without padding
apiVersion: v1
kind: Secret
metadata: {name: demo}
data: {a: aGk} # error: base64
--- # a time may have a short hour and a decimal comma
# accepts: time
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: demo, creationTimestamp: "2024-02-29T9:00:00Z"}
spec: {renewTime: "2024-02-29T10:00:00,000001Z"}
--- # binary amounts are capped, and then equal
# accepts: resource-limit
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec: {containers: [{name: app, image: nginx, resources: {limits: {memory: 16Ei}, requests: {memory: 17Ei}}}]}
