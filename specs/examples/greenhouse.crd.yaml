# A CustomResourceDefinition with two versions, defaults, a keyed list, CEL rules and printer columns.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greenhouses.farm.example.com
spec:
  group: farm.example.com
  scope: Namespaced
  names:
    kind: Greenhouse
    plural: greenhouses
    shortNames: [gh]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Phase
          type: string
          jsonPath: .status.phase
      schema:
        openAPIV3Schema:
          description: A glass house whose climate a controller keeps.
          type: object
          required: [spec]
          properties:
            spec:
              description: The climate to keep, and what grows in it.
              type: object
              required: [temperature]
              properties:
                temperature:
                  description: The range to stay in, in degrees Celsius.
                  type: object
                  required: [low, high]
                  x-kubernetes-validations:
                    - rule: self.low <= self.high
                      message: low must not be above high
                  properties:
                    low:
                      description: The heating starts below this.
                      type: integer
                      minimum: 0
                    high:
                      description: The vents open above this.
                      type: integer
                      maximum: 45
                watering:
                  description: How the beds get their water.
                  type: string
                  enum: [Drip, Mist, None]
                  default: Drip
                beds:
                  description: The beds, each with one crop.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name, crop]
                    properties:
                      name:
                        description: Unique in the greenhouse.
                        type: string
                      crop:
                        description: What is planted.
                        type: string
            status:
              description: What the controller last saw.
              type: object
              properties:
                phase:
                  type: string
                  enum: [Heating, Steady, Venting]
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Use farm.example.com/v1, which has a range of temperatures.
      schema:
        openAPIV3Schema:
          description: A glass house whose climate a controller keeps.
          type: object
          properties:
            spec:
              type: object
              properties:
                temperature:
                  description: The temperature to hold, in degrees Celsius.
                  type: integer
