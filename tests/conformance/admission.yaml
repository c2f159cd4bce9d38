--- # a webhook at the edges
# accepts: webhook-name, webhook-settings, webhook-address, webhook-review-versions, admission-rule, match-condition
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v2, v1beta1]
    sideEffects: None
    clientConfig: {service: {namespace: a, name: b, path: /check/, port: 65535}}
    timeoutSeconds: 30
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: ["*", pods/exec, "pods/*"]}]
    matchConditions: [{name: example.com/people, expression: "!authorizer.path('/').check('get').allowed()"}]
--- # a name of two parts
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: example.com # error: webhook-name
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://example.com/check"}
--- # side effects that the enum lists
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: Some # error: webhook-settings
    clientConfig: {url: "https://example.com/check"}
--- # a long timeout
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://example.com/check"}
    timeoutSeconds: 31 # error: webhook-settings
--- # plain HTTP
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "http://example.com"} # error: webhook-address
--- # a path without its slash
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: a, name: b, path: check}} # error: webhook-address
--- # no known review version
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v2] # error: webhook-review-versions
    sideEffects: None
    clientConfig: {url: "https://example.com/check"}
--- # a resource after its wildcard
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://example.com/check"}
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: ["pods/*", pods/exec]}] # error: admission-rule
--- # a condition twice
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://example.com/check"}
    matchConditions: [{name: a, expression: "true"}, {name: a, expression: "false"}] # error: match-condition
--- # a condition of unknown type
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://example.com/check"}
    matchConditions: [{name: a, expression: object.spec.paused}] # error: cel-expression
--- # a policy that uses every part
# accepts: admission-policy, policy-param-kind, policy-variable, policy-validation, policy-audit-annotation
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: demo}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  validations: [{expression: variables.fits, messageExpression: "'at most ' + string(variables.most)", reason: Forbidden}]
  paramKind: {apiVersion: example.com/v1, kind: Limit}
  variables: [{name: most, expression: params.most}, {name: fits, expression: "size(object.spec.containers) <= variables.most"}]
  auditAnnotations: [{key: user, valueExpression: request.userInfo.username}]
--- # a policy that checks nothing
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: demo}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  validations: [] # error: admission-policy
--- # a parameter kind without a version
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: demo}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  validations: [{expression: "true"}]
  paramKind: {kind: Limit} # error: policy-param-kind
--- # a variable with a dash
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: demo}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  validations: [{expression: "true"}]
  variables: [{name: a-b, expression: "1"}] # error: policy-variable
--- # an unknown reason
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: demo}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  validations: [{expression: "true", reason: Unauthorized}] # error: policy-validation
--- # an audit key with a prefix
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: demo}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  validations: [{expression: "true"}]
  auditAnnotations: [{key: example.com/a, valueExpression: "null"}] # error: policy-audit-annotation
--- # parameters without their kind
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: demo}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  validations: [{expression: params.most > 1}] # error: cel-expression
--- # a binding with parameters
# accepts: policy-binding, policy-param-ref
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: demo}
spec:
  policyName: demo
  validationActions: [Deny, Audit]
  paramRef: {selector: {}, parameterNotFoundAction: Allow}
--- # denying and warning
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: demo}
spec:
  policyName: demo
  validationActions: [Deny, Warn] # error: policy-binding
--- # no action for missing parameters
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: demo}
spec:
  policyName: demo
  validationActions: [Deny, Audit]
  paramRef: {name: limits} # error: policy-param-ref
