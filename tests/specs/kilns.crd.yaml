# A CRD with one of each thing that the explorer shows.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.pottery.example
spec:
  group: pottery.example
  scope: Namespaced
  names: { kind: Kiln, plural: kilns, shortNames: [kn] }
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - { name: Heat, type: integer, jsonPath: .spec.heat }
      schema:
        openAPIV3Schema:
          description: A Kiln fires pots.
          type: object
          properties:
            spec:
              type: object
              required: [heat]
              x-kubernetes-validations:
                - rule: self.fuel != 'wood' || self.heat <= 1100
                  message: Wood does not burn that hot.
              properties:
                heat: { type: integer, minimum: 600, maximum: 1400, description: Degrees Celsius. }
                fuel: { type: string, enum: [gas, wood], default: gas }
                shelves:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [label]
                  items:
                    type: object
                    required: [label]
                    properties:
                      label: { type: string }
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Move to v1.
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                heat: { type: string }
