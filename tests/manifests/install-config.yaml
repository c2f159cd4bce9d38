apiVersion: v1
baseDomain: example.com
metadata:
  creationTimestamp: null
  name: staging
controlPlane:
  name: master
  platform: {}
  replicas: 3
compute:
  - name: worker
    platform:
      aws:
        type: m6i.xlarge
    replicas: 2
networking:
  networkType: OVNKubernetes
  clusterNetwork:
    - cidr: 10.128.0.0/14
      hostPrefix: 23
  serviceNetwork:
    - 172.30.0.0/16
platform:
  aws:
    region: eu-west-1
pullSecret: '{"auths": {}}'
