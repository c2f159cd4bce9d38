--- # verbs and resources are not checked
# accepts: role-rule
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: demo}
rules:
  - {apiGroups: [""], resources: [Things], verbs: [juggle]}
  - {nonResourceURLs: [/healthz], verbs: [get]}
--- # a rule without API groups
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: demo}
rules: [{resources: [pods], verbs: [get]}] # error: role-rule
--- # URLs in a Role
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: demo}
rules: [{nonResourceURLs: [/healthz], verbs: [get]}] # error: role-rule
--- # API groups have defaults
# accepts: role-ref, binding-subject
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: demo}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: User, name: A B}, {kind: ServiceAccount, name: app}]
--- # a Role in a ClusterRoleBinding
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: demo}
roleRef: {kind: Role, name: view} # error: role-ref
--- # a ServiceAccount without a namespace
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: demo}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: app}] # error: binding-subject
--- # a required field outside the one rule that lacks it is one mistake
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: demo}
rules:
  - {apiGroups: [""], resources: [pods]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
verbs: [list] # error: unknown-field
