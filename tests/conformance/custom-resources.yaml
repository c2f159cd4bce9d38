--- # values at the edges of their schema
# crds: example-schema
# accepts: missing-field, allowed-value, number-range, size, pattern, duplicate-item, alternatives, embedded-resource, no-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  defaulted: {}
  needed: {a: x, b: null}
  nullable: {a: null}
  nullableEnum: a
  filled: [null]
  dict: {a: x, b: null}
  free: {any: {thing: 1}}
  anything: {a: 1}
  embedded: {apiVersion: v1, kind: Anything}
  either: 5
  count: 4294967296
  ratio: 0.3
  short: äöü
  set: [a, b]
  keyed: [{port: 53}, {port: 53, proto: UDP}]
  unanchored: a1b
  one: {a: x, b: null}
  any: 9
  all: ab
--- # a null required field is missing
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  needed: {a: null} # error: missing-field
--- # null is not in the enum of a nullable field
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  nullableEnum: null # error: allowed-value
--- # a null item without a default
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  words: [null] # error: wrong-type
--- # a bare object takes no keys
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  opaque: {a: 1} # error: unknown-field
--- # additionalProperties: true takes no nested keys
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  anything: {a: {b: 1}} # error: unknown-field
--- # declared fields are strict again below preserved ones
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  free: {known: {b: x}} # error: unknown-field
--- # an exclusive minimum
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  ratio: 0 # error: number-range
--- # a string that is too long
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  short: abcd # error: size
--- # only ASCII digits are digits
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  unanchored: ٣ # error: pattern
--- # a set with a repeat
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  set: [a, a] # error: duplicate-item
--- # a default counts in the key of a list
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  keyed: [{port: 53}, {port: 53, proto: TCP}] # error: duplicate-item
--- # both alternatives
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  one: {a: x, b: z} # error: alternatives
--- # neither alternative
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  one: {} # error: alternatives
--- # the closest alternative says why
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  any: 5 # error: number-range
--- # an excluded value
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  all: root # error: alternatives
--- # an embedded object without a kind
# crds: example-schema
apiVersion: garden.example.com/v1
kind: Planter
metadata: {name: demo}
spec:
  embedded: {apiVersion: v1} # error: embedded-resource
--- # formats are as loose as the server has them
# crds: example-formats
# accepts: format
apiVersion: garden.example.com/v1
kind: Seed
metadata: {name: demo}
spec: {duration: 3 days, ipv4: 010.0.0.1, uri: /a/b, email: Ann <ann@example.com>, dateTime: 2024-02-29t10:00:00z, unknown: "%"}
--- # a time without a zone
# crds: example-formats
apiVersion: garden.example.com/v1
kind: Seed
metadata: {name: demo}
spec: {dateTime: "2024-02-29T10:00:00"} # error: format
--- # a status subresource is dropped unchecked
# crds: example-versions
# accepts: scale-replicas, deprecated-version
apiVersion: garden.example.com/v1
kind: Shed
metadata: {name: demo}
spec: {replicas: 0}
status: {phase: 7}
--- # an unknown field in a dropped status
# crds: example-versions
apiVersion: garden.example.com/v1
kind: Shed
metadata: {name: demo}
spec: {}
status: {colour: red} # error: unknown-field
--- # a negative scale
# crds: example-versions
apiVersion: garden.example.com/v1
kind: Shed
metadata: {name: demo}
spec: {replicas: -1} # error: scale-replicas
--- # a finalizer without a domain
# crds: example-versions
apiVersion: garden.example.com/v1
kind: Shed
metadata: {name: demo, finalizers: [cleanup]} # warning: finalizer-domain
spec: {}
