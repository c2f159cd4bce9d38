# Labels, annotations and selectors.
--- # a template's labels and annotations at their edges
# accepts: label, annotation, label-selector, workload-selector
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {matchExpressions: [{key: example.com/A_b, operator: In, values: [""]}, {key: x, operator: DoesNotExist}]}
  template:
    metadata: {labels: {example.com/A_b: "", long: <63*a>}, annotations: {Example.com/Note: any text at all}}
    spec: {containers: [{name: app, image: nginx}]}
--- # a label value has no space
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  nodeSelector: {disk: very fast} # error: label
--- # a label value is short
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  nodeSelector: {disk: <64*a>} # error: label
--- # a label key's prefix is lower case
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx}]
  nodeSelector: {Example.com/disk: ssd} # error: label
--- # an annotation key has no space
apiVersion: v1
kind: PodTemplate
metadata: {name: demo}
template:
  metadata: {annotations: {my note: a}} # error: annotation
  spec: {containers: [{name: app, image: nginx}]}
--- # annotations have a size limit
apiVersion: v1
kind: PodTemplate
metadata: {name: demo}
template:
  metadata: {annotations: {note: <262141*a>}} # error: annotation
  spec: {containers: [{name: app, image: nginx}]}
--- # In needs values
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  selector: {matchExpressions: [{key: tier, operator: In}]} # error: label-selector
--- # Exists takes no values
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  selector: {matchExpressions: [{key: tier, operator: Exists, values: [a]}]} # error: label-selector
--- # an operator is known
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  selector: {matchExpressions: [{key: tier, operator: Equals, values: [a]}]} # error: label-selector
