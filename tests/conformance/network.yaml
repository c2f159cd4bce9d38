--- # a load balancer with everything
# accepts: service-ports, service-type-field, service-address, service-traffic, node-port-range, service-ignored-field, ambiguous-address
apiVersion: v1
kind: Service
metadata: {name: demo}
spec:
  type: LoadBalancer
  externalName: ""
  externalTrafficPolicy: Local
  loadBalancerClass: example.com/balancer
  loadBalancerSourceRanges: [" 10.0.0.0/8"]
  externalIPs: [192.0.2.1]
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 86400}}
  ports:
    - {name: dns, port: 53, nodePort: 30053, targetPort: 0, protocol: ""}
    - {name: dns-udp, port: 53, nodePort: 30053, protocol: UDP}
--- # an external name may end in a dot
# accepts: service-external-name
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {type: ExternalName, externalName: db.example.com.}
--- # no ports
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {selector: {app: web}} # error: service-ports
--- # a quoted port number is a bad name
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {ports: [{port: 80, targetPort: "8080"}]} # error: service-ports
--- # the same port twice
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {ports: [{name: a, port: 80}, {name: b, port: 80, protocol: TCP}]} # error: service-ports
--- # a node port in the default type
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {ports: [{port: 80, nodePort: 30080}]} # error: service-type-field
--- # a headless NodePort
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {type: NodePort, clusterIP: None, ports: [{port: 80}]} # error: service-type-field
--- # a loopback external address
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {externalIPs: [127.0.0.1], ports: [{port: 80}]} # error: service-address
--- # an empty IP family
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {ipFamilies: [""], ports: [{port: 80}]} # error: allowed-value
--- # a URL as external name
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {type: ExternalName, externalName: "https://example.com"} # error: service-external-name
--- # an unknown traffic distribution
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {trafficDistribution: Near, ports: [{port: 80}]} # error: service-traffic
--- # distribution by node came with 1.34
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {trafficDistribution: PreferSameNode, ports: [{port: 80}]} # error in 1.32, 1.33: service-traffic
--- # a node port outside the default range
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {type: NodePort, ports: [{port: 80, nodePort: 8080}]} # warning: node-port-range
--- # an external name in another type
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {externalName: example.com, ports: [{port: 80}]} # warning: service-ignored-field
--- # leading zeros
apiVersion: v1
kind: Service
metadata: {name: demo}
spec: {externalIPs: [192.0.2.01], ports: [{port: 80}]} # warning: ambiguous-address
--- # an Ingress with everything
# accepts: ingress-routes, ingress-host, ingress-backend, ingress-class
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo}
spec:
  ingressClassName: edge
  defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: static}}
  tls: [{hosts: ["*.example.com"], secretName: edge}]
  rules:
    - host: "*.example.com"
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: ImplementationSpecific, backend: {service: {name: web, port: {name: http}}}}
--- # no rules
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo}
spec: {} # error: ingress-routes
--- # a relative path
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo}
spec:
  rules: [{http: {paths: [{path: api, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}] # error: ingress-routes
--- # an address as host
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo}
spec: {rules: [{host: 192.0.2.1}]} # error: ingress-host
--- # a backend without a port
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo}
spec: {defaultBackend: {service: {name: web}}} # error: ingress-backend
--- # another annotation about the class
# accepts: deprecated-field
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo, annotations: {example.com/ingress.class: edge}}
spec: {rules: [{}]}
--- # the class annotation
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo, annotations: {kubernetes.io/ingress.class: edge}} # warning: deprecated-field
spec: {rules: [{}]}
--- # a controller without a domain
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: demo}
spec: {controller: edge} # error: ingress-class
--- # a policy with everything
# accepts: network-policy-port, network-policy-peer, network-policy-types
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: demo}
spec:
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 80, endPort: 80}, {port: http}, {}]
      from: [{podSelector: {}, namespaceSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]
--- # a range that ends before it starts
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: demo}
spec: {ingress: [{ports: [{port: 90, endPort: 80}]}]} # error: network-policy-port
--- # an exception outside its block
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: demo}
spec: {egress: [{to: [{ipBlock: {cidr: 10.0.0.0/8, except: [11.0.0.0/16]}}]}]} # error: network-policy-peer
--- # three policy types
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: demo}
spec: {policyTypes: [Ingress, Egress, Egress]} # error: network-policy-types
--- # a slice with everything
# accepts: endpoint-address, endpoint-port, endpoint-hints, fqdn-endpoints
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: demo}
addressType: IPv6
endpoints: [{addresses: ["fd00::1"], hostname: a, hints: {forZones: [{name: a}, {name: b}]}}]
ports: [{}, {name: a}]
--- # an address of the other family
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: demo}
addressType: IPv6
endpoints: [{addresses: [10.0.0.1]}] # error: endpoint-address
--- # two ports without a name
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: demo}
addressType: IPv4
ports: [{port: 80}, {port: 81}] # error: endpoint-port
--- # the same zone twice
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: demo}
addressType: IPv4
endpoints: [{addresses: [10.0.0.1], hints: {forZones: [{name: a}, {name: a}]}}] # error: endpoint-hints
--- # Endpoints are deprecated
apiVersion: v1 # warning in 1.33, 1.34: deprecated-version
kind: Endpoints
metadata: {name: demo}
--- # addresses that are names are deprecated
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: demo}
addressType: FQDN # warning: fqdn-endpoints
--- # one range of each family
# releases: 1.33, 1.34
# accepts: service-cidr
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: demo}
spec: {cidrs: [10.200.0.0/16, "fd01::/112"]}
--- # a range with host bits
# releases: 1.33, 1.34
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: demo}
spec: {cidrs: [10.200.0.1/16]} # error: service-cidr
--- # an address with its parent
# releases: 1.33, 1.34
# accepts: ip-address-object
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: 10.200.0.1}
spec: {parentRef: {resource: services, name: web}}
--- # a name that is no address
# releases: 1.33, 1.34
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: web} # error: ip-address-object
spec: {parentRef: {resource: services, name: web}}
--- # from 1.33, a slice takes one spelling of an IPv6 address
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: demo}
addressType: IPv6
endpoints: [{addresses: ["FD00::0:1"]}] # error in 1.33, 1.34: endpoint-address # warning in 1.32: ambiguous-address
