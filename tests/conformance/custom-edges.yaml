--- # values that pass, though a stricter reading would refuse them
# crds: example-edges
# accepts: number-range, format, pattern, list-for-string
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec:
  height: 0
  price: 0.07
  planted: 2024-02-29
  trimmed: 2024-02-29T10:00:00:123Z
  gardener: Ann <ann@example.com> (work)
  row: b{01}
status: {phase: [1]}
--- # a fraction meets the exact bound
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {height: 0.4} # error: number-range
--- # a multiple that floating point misses
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {price: 19.99} # error: number-range
--- # a whole number against a step below one
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {price: 3} # error: number-range
--- # null is never an allowed value
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {shape: null} # error: allowed-value
--- # a list passes for a string with a format
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {planted: [2024-02-29]} # warning: list-for-string
--- # but not a list of maps
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {planted: [{day: 1}]} # error: wrong-type
--- # a comma in an unquoted display name
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {gardener: "Lee, Ann <ann@example.com>"} # error: format
--- # a long dash in a host name
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {host: a—b.example.com} # error: format
--- # a pattern with repeated group names is applied
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {row: b} # error: pattern
--- # two of a choice of one
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {water: {rain: {}, hose: {}}} # error: size
--- # none of a choice of one
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {water: {}} # error: size
--- # a required field under a shorter name is one mistake
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {feed: {supplier: shop}} # error: unknown-field
--- # managed fields of an embedded object
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec:
  template: {apiVersion: v1, kind: Pod, metadata: {managedFields: [{operation: Patch}]}} # error: embedded-resource
--- # keys below a string of the dropped status
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
status: {phase: {name: grown}} # error: wrong-type
--- # embedded metadata in the dropped status must decode
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
status: {last: {metadata: {name: 1}}} # error: wrong-type
--- # RE2 takes repeated names and flags
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rows.garden.example.com}
spec:
  group: garden.example.com
  scope: Cluster
  names: {plural: rows, kind: Row}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: string, pattern: '(?P<1>a)(?P<1>b)(?ii)c(?)'}
--- # RE2 limits nested counts
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rows.garden.example.com}
spec:
  group: garden.example.com
  scope: Cluster
  names: {plural: rows, kind: Row}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: string, pattern: '(a{100}){100}'} # error: crd-keyword
--- # a number is converted to the type of each allowed value
# accepts: allowed-value
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {rows: 1.5, grade: 65}
--- # a format stands for a missing type
# crds: example-edges
apiVersion: garden.example.com/v1
kind: Hedge
metadata: {name: demo}
spec: {pruned: 5} # error: format
