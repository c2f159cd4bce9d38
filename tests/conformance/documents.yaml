--- # anchors, merge keys and YAML 1.1 scalars
# accepts: yaml-syntax, not-an-object, unknown-kind, repeated-key, ignored-text
apiVersion: v1
kind: ConfigMap
metadata:
  name: demo
  labels: &labels {app: web}
data:
  <<: *labels
  app: shop
  time: 12:30:45
  on: yEs # warning: converted-key
...
# only a comment follows
--- # brackets and quotes may continue at any indentation
# accepts: yaml-syntax
apiVersion: v1
kind: ConfigMap
metadata:
  name: demo
  finalizers: [
example.com/a,
]
data:
  text: "one
two"
--- # a colon in an unquoted value
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data:
  note: take: care # error: yaml-syntax
--- # an unrendered template
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data:
  mode: {{ .Values.mode }} # error: yaml-syntax
--- # a tab in the indentation
# text: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n\tname: demo\n"
# error on line 4: yaml-syntax
--- # non-breaking spaces in the indentation
# text: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n\u00a0\u00a0name: demo\n\u00a0\u00a0namespace: default\n"
# error on line 4: yaml-syntax
--- # a Markdown fence
# text: "```yaml\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: demo}\n```\n"
# error on line 1: yaml-syntax
--- # a byte order mark and CRLF
# text: "\ufeffapiVersion: v1\r\nkind: ConfigMap\r\nmetadata:\r\n  name: demo\r\n"
# accepts: yaml-syntax
--- # JSON with tabs and its own escapes
# text: "{\n\t\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\",\n\t\"metadata\": {\"name\": \"demo\"}, \"data\": {\"a\": \"\\/\\ud83d\\ude00\"}\n}\n"
# accepts: yaml-syntax
--- # no object at all
# text: "# nothing\n"
# error on line 1: not-an-object
--- # a top-level list
- {apiVersion: v1, kind: ConfigMap, metadata: {name: demo}} # error: not-an-object
--- # no apiVersion
kind: ConfigMap # error: not-an-object
metadata: {name: demo}
--- # a kind in lower case
apiVersion: v1
kind: configmap # error: unknown-kind
metadata: {name: demo}
--- # the core group has no name
apiVersion: core/v1 # error: unknown-kind
kind: ConfigMap
metadata: {name: demo}
--- # a subresource kind
apiVersion: autoscaling/v1
kind: Scale # error: unknown-kind
metadata: {name: demo}
--- # a version that is not served
# crds: example-versions
apiVersion: garden.example.com/v1alpha1 # error: unknown-kind
kind: Shed
metadata: {name: demo}
spec: {}
--- # the version that replaced a removed one
# accepts: removed-api
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: demo}
--- # a removed version of the same kind
apiVersion: policy/v1beta1 # error: removed-api
kind: PodDisruptionBudget
metadata: {name: demo}
--- # a removed version
apiVersion: batch/v1beta1 # error: removed-api
kind: CronJob
metadata: {name: demo}
--- # a custom resource without its definition
apiVersion: absent.example.com/v1
kind: Gazebo # error: no-schema
metadata: {name: demo}
--- # a missing schema can be passed over
# options: ignore-missing-schemas
apiVersion: absent.example.com/v1
kind: Gazebo
metadata: {name: demo}
--- # a misspelt built-in kind cannot be passed over
# options: ignore-missing-schemas
apiVersion: apps/v1
kind: Deploymnet # error: unknown-kind
metadata: {name: demo}
--- # a deprecated version
# crds: example-versions
apiVersion: garden.example.com/v1beta1 # warning: deprecated-version
kind: Shed
metadata: {name: demo}
spec: {}
--- # the last of a repeated key wins
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data:
  a: 1
  a: two # warning: repeated-key
--- # text after the end of the document
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
...
bogus: 1 # warning: ignored-text
--- # a typed list gives its items their kind
# accepts: list, duplicate-object
apiVersion: v1
kind: ConfigMapList
items:
  - metadata: {name: one}
  - metadata: {name: two}
--- # a list without items
apiVersion: v1
kind: List # error: list
--- # a mistake in an item is placed there
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: one}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: Two}} # error: name
--- # a list's item with every published field
# accepts: list-item
apiVersion: v1
kind: List
items: [{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: demo}, value: 0}]
--- # inside a list, published fields are demanded
apiVersion: v1
kind: List
items:
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: demo}} # error: list-item
--- # the same object twice
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: demo} # warning: duplicate-object
--- # a target port that the selected pod declares
# accepts: undeclared-target-port
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
---
apiVersion: v1
kind: Pod
metadata: {name: demo, labels: {app: web}}
spec: {containers: [{name: app, image: app, ports: [{name: http, containerPort: 80}]}]}
--- # a target port that no selected pod declares
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: web}]} # warning: undeclared-target-port
---
apiVersion: v1
kind: Pod
metadata: {name: demo, labels: {app: web}}
spec: {containers: [{name: app, image: app, ports: [{name: http, containerPort: 80}]}]}
