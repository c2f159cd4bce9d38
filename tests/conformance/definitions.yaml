--- # a definition that uses every part
# accepts: crd-names, crd-approval, crd-scope, crd-versions, crd-conversion, crd-scale, crd-printer-column, crd-selectable-field
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.toys.k8s.io, annotations: {api-approved.kubernetes.io: unapproved}}
spec:
  group: toys.k8s.io
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: toys, name: convert}}}
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      deprecationWarning: Use a balloon.
      subresources: {scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}}
      additionalPrinterColumns: [{name: Colour, type: string, jsonPath: .colour}]
      selectableFields: [{jsonPath: .colour}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            colour: {type: string}
--- # a name in the singular
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kite.example.com} # error: crd-names
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
--- # a reserved group
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.toys.k8s.io} # error: crd-approval
spec:
  group: toys.k8s.io
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
--- # an unknown scope
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespace # error: crd-scope
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
--- # no stored version
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: false # error: crd-versions
      schema:
        openAPIV3Schema:
          type: object
--- # a warning for a version that is not deprecated
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      deprecationWarning: Old. # error: crd-versions
      schema:
        openAPIV3Schema:
          type: object
--- # conversion without its webhook
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  conversion: {strategy: Webhook} # error: crd-conversion
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
--- # a scale path without its dot
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {scale: {specReplicasPath: spec.count, statusReplicasPath: .status.count}} # error: crd-scale
      schema:
        openAPIV3Schema:
          type: object
--- # a column of lists
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Tails, type: array, jsonPath: .tails}] # error: crd-printer-column
      schema:
        openAPIV3Schema:
          type: object
--- # a selectable field that is not declared
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{jsonPath: .colour}] # error: crd-selectable-field
      schema:
        openAPIV3Schema:
          type: object
--- # a schema at the edge of what is structural
# accepts: crd-structure, crd-keyword, crd-object-fields, crd-list-type, crd-default, crd-ignored-keyword
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
            port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
            size: {type: integer, format: int32, minimum: 9, maximum: 1}
            line: {type: object, required: [undeclared], oneOf: [{properties: {elsewhere: {pattern: "^a+?$"}}}]}
            tails:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [side]
              items: {type: object, description: null, properties: {side: {type: string, default: left}}}
--- # a field without a type
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {description: Anything.} # error: crd-structure
--- # an item without a type
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              items: {minLength: 1} # error: crd-structure
--- # a type in a branch
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: string
              oneOf: [{type: string}] # error: crd-structure
--- # a closed object
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: {a: {type: string}}
              additionalProperties: false # error: crd-structure
--- # a reference
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              $ref: "#/definitions/spec" # error: crd-keyword
--- # a possessive pattern
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: string
              pattern: a++ # error: crd-keyword
--- # a keyword of the wrong type below items
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              items: {type: string, required: true} # error: wrong-type
--- # an unknown keyword below items
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              items: {type: string, maxLenght: 3} # warning: crd-ignored-keyword
--- # an unknown format
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: string
              format: colour # warning: crd-ignored-keyword
--- # a schema for labels
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: {type: object, properties: {labels: {type: object}}} # error: crd-object-fields
--- # a list key that may be absent
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [side]
              items: {type: object, properties: {side: {type: string}}} # error: crd-list-type
--- # a set of objects that are not atomic
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              x-kubernetes-list-type: set
              items: {type: object} # error: crd-list-type
--- # a default out of range
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: integer
              minimum: 1
              default: 0 # error: crd-default
--- # a default that leans on an inner default
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size]
              properties: {size: {type: integer, default: 1}}
              default: {} # error: crd-default
--- # a default that breaks a rule
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: integer
              x-kubernetes-validations: [{rule: self > 1}]
              default: 1 # error: crd-default
--- # rules that use every option
# accepts: crd-rule, crd-old-self, crd-rule-cost, cel-expression, cel-incomplete
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: {sizes: {type: array, maxItems: 1000, items: {type: integer}}}
              x-kubernetes-validations:
                - rule: "!oldSelf.hasValue() || self.sizes.all(a, self.sizes.exists(b, a <= b))"
                  optionalOldSelf: true
                  messageExpression: "'%d sizes'.format([size(self.sizes)])"
                  reason: FieldValueForbidden
                  fieldPath: "['sizes']"
--- # a path that the schema lacks
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: integer
              x-kubernetes-validations:
                - {rule: self > 0, fieldPath: .size} # error: crd-rule
--- # a rule that does not parse
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: integer
              x-kubernetes-validations:
                - rule: self = 1 # error: cel-expression
--- # a rule with the wrong types
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: integer
              x-kubernetes-validations:
                - rule: self == 1.0 # error: cel-expression
--- # a rule that names an unknown field
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: {size: {type: integer}}
              x-kubernetes-validations:
                - rule: has(self.sise) # error: cel-expression
--- # a library that is too new
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: string
              maxLength: 20
              x-kubernetes-validations:
                - rule: isSemver(self) # error in 1.32, 1.33: cel-expression
--- # two variables
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              maxItems: 4
              items: {type: integer}
              x-kubernetes-validations:
                - rule: self.all(i, size, size > i) # error in 1.32: cel-expression
--- # an optional old value that the rule does not name
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "true", optionalOldSelf: true}] # error: crd-old-self
--- # an old value in a plain list
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              maxItems: 4
              items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]} # error: crd-old-self
--- # nested loops on a list without a bound
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              items: {type: integer}
              x-kubernetes-validations:
                - rule: self.all(a, self.exists(b, a <= b)) # error: crd-rule-cost
--- # a message of unknown length
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: integer
              x-kubernetes-validations:
                - {rule: self > 0, messageExpression: "'size ' + string(self)"} # error: crd-rule-cost
--- # defaults that pass, though the same value in an object would not
# accepts: crd-default
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            tails: {type: array, items: {type: integer}, x-kubernetes-list-type: set, default: [1, 1]}
            span: {x-kubernetes-int-or-string: true, default: 0.5}
            frame: {x-kubernetes-int-or-string: true, type: object, default: {}}
            knots: {type: array, items: {x-kubernetes-int-or-string: true}, default: [null]}
            lines: {type: integer, not: {format: int32}, default: 1}
--- # an int-or-string's default has the type written beside it
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            span: {x-kubernetes-int-or-string: true, type: string, default: 1} # error: crd-default
--- # an int-or-string's default is a string beside a format
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            span: {x-kubernetes-int-or-string: true, format: int-or-string, default: 1} # error: crd-default
--- # an int-or-string's default meets its alternatives
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            span:
              x-kubernetes-int-or-string: true
              anyOf: [{type: integer}, {type: string}]
              default: 0.5 # error: crd-default
--- # a default is also tried as an update of itself
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            flights:
              type: integer
              x-kubernetes-validations: [{rule: self > oldSelf}]
              default: 1 # error: crd-default
--- # an optional value loses its bounds
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: {tails: {type: array, maxItems: 8, items: {type: string, maxLength: 8}}}
              x-kubernetes-validations:
                - rule: self.?tails.orValue([]).all(tail, tail != '') # error: crd-rule-cost
--- # a field behind `has` keeps its bounds
# accepts: crd-rule-cost
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: {tails: {type: array, maxItems: 8, items: {type: string, maxLength: 8}}}
              x-kubernetes-validations:
                - rule: "!has(self.tails) || self.tails.all(tail, tail != '')"
                - rule: self.?tails.orValue([]).size() < 5 && self.tails.isSorted()
                - rule: strings.quote(self.tails[0]).matches('a')
--- # searching a list costs as much as reading its strings
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kites, kind: Kite}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              items: {type: string}
              x-kubernetes-validations:
                - rule: self.isSorted() # error: crd-rule-cost
