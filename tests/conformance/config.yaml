--- # exactly the size limit
# accepts: data-key, data-size
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data: {.env: <1048576*a>}
--- # a byte over the limit
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data: {a: <1048576*a>, b: c} # error: data-size
--- # a slash in a key
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data: {a/b: c} # error: data-key
--- # a key in both maps
apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data: {a: b}
binaryData: {a: aGk=} # error: data-key
--- # stringData counts as data
# accepts: secret-type, tls-secret-content
apiVersion: v1
kind: Secret
metadata: {name: demo}
type: kubernetes.io/tls
stringData: {tls.crt: "-----BEGIN CERTIFICATE-----", tls.key: "-----BEGIN PRIVATE KEY-----"}
--- # a certificate that is not PEM
apiVersion: v1
kind: Secret
metadata: {name: demo}
type: kubernetes.io/tls
stringData:
  tls.crt: "" # warning: tls-secret-content
  tls.key: "-----BEGIN PRIVATE KEY-----"
--- # registry credentials that are not JSON
apiVersion: v1
kind: Secret
metadata: {name: demo}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: text} # error: secret-type
--- # an empty SSH key
apiVersion: v1
kind: Secret
metadata: {name: demo}
type: kubernetes.io/ssh-auth
stringData: {ssh-privatekey: ""} # error: secret-type
--- # registry credentials may hold half a surrogate pair
# accepts: secret-type
apiVersion: v1
kind: Secret
metadata: {name: demo}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"a": "\ud800"}'}
