--- # a rule that holds
# crds: example-cel
# releases: 1.34
# accepts: cel-rule
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  message: {lo: 1, hi: 1}
--- # an error that the other side outweighs
# crds: example-cel
# releases: 1.34
# accepts: cel-rule
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  absorb: {hi: 1}
--- # a rule on the old value waits for an update
# crds: example-cel
# releases: 1.34
# accepts: cel-rule
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  transition: any
--- # escaped names
# crds: example-cel
# releases: 1.34
# accepts: cel-rule
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  escaped: {a-b: 1, c.d: 2, namespace: 3}
--- # rules see defaults, and null is absent
# crds: example-cel
# releases: 1.34
# accepts: cel-rule
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  defaults: {b: null}
--- # a duration in days
# crds: example-cel
# releases: 1.34
# accepts: cel-rule
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  duration: 1d
--- # a whole number is a double
# crds: example-cel
# releases: 1.34
# accepts: cel-rule
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  number: 3
--- # a rule that fails
# crds: example-cel
# releases: 1.34
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  message: {lo: 2, hi: 1} # error: cel-rule
--- # a rule that reads an absent field
# crds: example-cel
# releases: 1.34
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  message: {lo: 2} # error: cel-rule
--- # a rule that names its field
# crds: example-cel
# releases: 1.34
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  expression:
    lo: 7 # error: cel-rule
--- # an optional old value
# crds: example-cel
# releases: 1.34
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  optionalOld: old # error: cel-rule
--- # an overflow
# crds: example-cel
# releases: 1.34
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  overflow: 9223372036854775807 # error: cel-rule
--- # text that is no quantity
# crds: example-cel
# releases: 1.34
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  quantity: lots # error: cel-rule
--- # the least of no items
# crds: example-cel
# releases: 1.34
apiVersion: garden.example.com/v1
kind: Arbor
metadata: {name: demo}
spec:
  lists: [] # error: cel-rule
--- # an expression that cannot be checked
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
                - rule: "self == google.protobuf.Int64Value{value: 1}" # warning: cel-incomplete
