--- # an API behind a service
# accepts: api-service-name, api-service-priority, api-service-backend
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.example.com}
spec:
  group: example.com
  version: v1
  groupPriorityMinimum: 20000
  versionPriority: 1000
  service: {namespace: a, name: b}
  insecureSkipTLSVerify: true
--- # a name without the version
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: example.com} # error: api-service-name
spec:
  group: example.com
  version: v1
  groupPriorityMinimum: 20000
  versionPriority: 1000
--- # no priority
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.example.com}
spec:
  group: example.com
  version: v1
  groupPriorityMinimum: 20000
  versionPriority: 0 # error: api-service-priority
--- # TLS settings for a local API
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.example.com}
spec:
  group: example.com
  version: v1
  groupPriorityMinimum: 20000
  versionPriority: 1000
  insecureSkipTLSVerify: true # error: api-service-backend
--- # a flow of all the service accounts of a namespace
# accepts: flow-schema, flow-subject, flow-rule
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: demo}
spec:
  priorityLevelConfiguration: {name: demo}
  matchingPrecedence: 0
  rules: [{subjects: [{kind: ServiceAccount, serviceAccount: {namespace: a, name: "*"}}], nonResourceRules: [{verbs: [get], nonResourceURLs: ["/healthz/*"]}]}]
--- # the precedence of the exempt flow
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: demo}
spec:
  priorityLevelConfiguration: {name: demo}
  matchingPrecedence: 1 # error: flow-schema
--- # a subject of another kind
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: demo}
spec:
  priorityLevelConfiguration: {name: demo}
  rules: [{subjects: [{kind: User, group: {name: a}}], nonResourceRules: [{verbs: [get], nonResourceURLs: ["/"]}]}] # error: flow-subject
--- # a wildcard inside a segment
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: demo}
spec:
  priorityLevelConfiguration: {name: demo}
  rules: [{subjects: [{kind: User, user: {name: a}}], nonResourceRules: [{verbs: [get], nonResourceURLs: ["/health*"]}]}] # error: flow-rule
--- # the largest hand
# accepts: priority-level, priority-level-queuing
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: demo}
spec:
  type: Limited
  limited: {lendablePercent: 100, limitResponse: {type: Queue, queuing: {handSize: 10}}}
--- # a second exempt level
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: demo}
spec:
  type: Exempt # error: priority-level
--- # fewer queues than the default hand
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: demo}
spec:
  type: Limited
  limited: {limitResponse: {type: Queue, queuing: {queues: 4}}} # error: priority-level-queuing
--- # the shortest life
# accepts: signing-request, signer-name
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: demo}
spec:
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlISk1IRUNBUUF3RHpFTk1Bc0dBMVVFQXd3RVpHVnRiekJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSApBMElBQkR2czRqVjNWUkdXRXRQSCt6UExDbkh0dFJJbERSNmF6UlNVZkRTRWpVZmFnNndZR1ppYy9RVHdCMHZTCi8rMG5sQTNJdUNoaXUvWmZhb1JaLzJyaENuR2dBREFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUErTVMwbTVUVVUKbFZWbFJEQ3QrN2hUNmNjak0yU1EwbG1abEZrd3F0c2FqQUloQUl2ODM1bUI3dkRSM0dCbm0yaHdOWXQ5SWdIbgpTOGc0N3dLOUs0RE1FS2JrCi0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
  signerName: example.com/signer
  usages: [client auth]
  expirationSeconds: 600
--- # a request that is not PEM
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: demo}
spec:
  request: aGk= # error: signing-request
  signerName: example.com/signer
  usages: [client auth]
--- # a signer without a path
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: demo}
spec:
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlISk1IRUNBUUF3RHpFTk1Bc0dBMVVFQXd3RVpHVnRiekJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSApBMElBQkR2czRqVjNWUkdXRXRQSCt6UExDbkh0dFJJbERSNmF6UlNVZkRTRWpVZmFnNndZR1ppYy9RVHdCMHZTCi8rMG5sQTNJdUNoaXUvWmZhb1JaLzJyaENuR2dBREFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUErTVMwbTVUVVUKbFZWbFJEQ3QrN2hUNmNjak0yU1EwbG1abEZrd3F0c2FqQUloQUl2ODM1bUI3dkRSM0dCbm0yaHdOWXQ5SWdIbgpTOGc0N3dLOUs0RE1FS2JrCi0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
  signerName: example.com # error: signer-name
  usages: [client auth]
--- # a question about a group
# accepts: access-review
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec:
  groups: [staff]
  resourceAttributes: {}
--- # a review with a name
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
metadata: {name: demo} # error: access-review
spec:
  resourceAttributes: {}
--- # the rules of a namespace
# accepts: review-question
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectRulesReview
spec:
  namespace: default
--- # no token
apiVersion: authentication.k8s.io/v1
kind: TokenReview
spec:
  token: "" # error: review-question
