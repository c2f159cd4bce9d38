apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {plural: samples, kind: Sample}
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                i: &integer {type: integer}
                "n": {type: number}
                b: {type: boolean}
                s: &string {type: string}
                e: *string
                missing: *string
                nul: &nullable {type: string, nullable: true}
                by: {type: string, format: byte}
                by2: {type: string, format: byte}
                d: {type: string, format: duration}
                d2: {type: string, format: duration}
                t: {type: string, format: date-time}
                t2: {type: string, format: date-time}
                t3: {type: string, format: date-time}
                t4: {type: string, format: datetime}
                day: {type: string, format: date}
                ios: {x-kubernetes-int-or-string: true}
                ios2: {x-kubernetes-int-or-string: true}
                ls: {type: array, items: *string}
                li: {type: array, items: *integer}
                le: {type: array, items: *integer}
                ln: {type: array, items: {type: number}}
                lnul: {type: array, items: *nullable}
                set: {type: array, items: *string, x-kubernetes-list-type: set}
                lo:
                  type: array
                  items: {type: object, required: [k], properties: {k: *string, v: *integer}}
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [k]
                m: {type: object, additionalProperties: *string}
                me: {type: object, additionalProperties: *string}
                mn: {type: object, additionalProperties: *nullable}
                o: &object {type: object, properties: {a: *integer, b: *integer}}
                o2: *object
                mo: *object
                a-b: *integer
                a.b: *integer
                a/b: *integer
                a__b: *integer
                namespace: *string
                if: *integer
                any: &any {x-kubernetes-preserve-unknown-fields: true}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                anylist: {type: array, items: *any}
                anymap: {type: object, additionalProperties: *any}
                open: {type: object, additionalProperties: true}
                res: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
---
i: 5
"n": 2
b: true
s: héllo world
e: ""
nul: null
by: aGk=
by2: +/+/
d: 1h30m
d2: 2d
t: 2024-02-29T10:00:00.5+01:00
t2: 2020-02-29t10:00:00z
t3: 2020-02-29T10:00:00,5Z
t4: 2020-02-29T10:00:00Z
day: 2024-02-29
ios: 50%
ios2: 80
ls: [b, a]
li: [3, 1, 2]
le: []
ln: []
lnul: [null]
set: [b, a]
lo: [{k: a, v: 1}, {k: b}]
m: {a: x, b-c: "y"}
me: {}
mn: {a: null}
o: {a: 1}
o2: {a: 1}
a-b: 1
a.b: 2
a/b: 3
a__b: 4
namespace: ns
if: 1
any: 1
free: {x: 1}
anylist: [1]
anymap: {a: 1}
open: {x: 1}
res: {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {a: b}}, spec: {}}
