apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: probes
spec:
  matchingPrecedence: 1000
  priorityLevelConfiguration:
    name: exempt
  rules:
    - subjects:
        - kind: Group
          group:
            name: system:unauthenticated
      nonResourceRules:
        - nonResourceURLs: [/healthz]
          verbs: [get]
