--- # any served version has a plain list
apiVersion: apps/v1
kind: List
items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: demo}}]
--- # an empty kind is implied like an absent one
apiVersion: v1
kind: ConfigMapList
metadata: {resourceVersion: ""}
items: [{apiVersion: "", kind: "", metadata: {name: demo}}]
--- # a typed list has no name
apiVersion: v1
kind: ConfigMapList
metadata: {name: all} # error: list
items: [{metadata: {name: demo}}]
--- # the metadata of a list is a map
apiVersion: v1
kind: List
metadata: all # error: list
items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: demo}}]
--- # a null map value that the server would drop
# crds: example-schema
apiVersion: v1
kind: List
items:
  - {apiVersion: garden.example.com/v1, kind: Planter, metadata: {name: demo}, spec: {dict: {a: null}}} # error: list-item
--- # nulls below preserved fields are not seen
# crds: example-schema
apiVersion: v1
kind: List
items:
  - {apiVersion: garden.example.com/v1, kind: Planter, metadata: {name: demo}, spec: {free: {a: [null]}}}
--- # the form of a dropped status counts in a list
# crds: example-edges
apiVersion: v1
kind: List
items:
  - {apiVersion: garden.example.com/v1, kind: Hedge, metadata: {name: demo}, status: {phase: [a]}} # error: wrong-type
--- # the kind around the items must be served, though it is never sent
apiVersion: parcels.example.com/v1
kind: Crate # error: no-schema
items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: demo}}]
