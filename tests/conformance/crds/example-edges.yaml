apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hedges.garden.example.com
spec:
  group: garden.example.com
  scope: Namespaced
  names: {plural: hedges, kind: Hedge}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                height: {type: number, minimum: 0.5}
                price: {type: number, multipleOf: 0.01}
                rows: {type: number, enum: [1, 2]}
                grade: {x-kubernetes-int-or-string: true, enum: [A, B]}
                pruned: {x-kubernetes-preserve-unknown-fields: true, format: date}
                shape: {type: string, nullable: true, enum: [round, null]}
                planted: {type: string, format: date}
                trimmed: {type: string, format: date-time}
                gardener: {type: string, format: email}
                host: {type: string, format: hostname}
                row: {type: string, pattern: '^(?P<1>a)$|^(?P<1>b{01})$'}
                water:
                  type: object
                  minProperties: 1
                  maxProperties: 1
                  properties:
                    rain: {type: object}
                    hose: {type: object}
                feed:
                  type: object
                  required: [supplierRef]
                  properties:
                    supplierRef: {type: string}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              properties:
                phase: {type: string}
                last: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
