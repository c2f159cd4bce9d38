# Claims, persistent volumes, classes and CSI.
--- # a claim at its edges
# accepts: access-modes, storage-size, storage-class-name, claim-data-source, storage-class-annotation
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo, annotations: {example.com/storage-class: fast}}
spec:
  accessModes: [ReadWriteOncePod]
  resources: {requests: {storage: 1}}
  storageClassName: ""
  dataSource: {kind: DroppedAsUnknown}
--- # ReadWriteOncePod stands alone
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  resources: {requests: {storage: 1Gi}}
  accessModes: [ReadWriteOncePod, ReadOnlyMany] # error: access-modes
--- # a claim asks for storage
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {limits: {storage: 1Gi}} # error: storage-size
--- # a size is positive
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 0}} # error: storage-size
--- # a class's name is lower case
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: Fast_SSD # error: storage-class-name
--- # an attributes class is checked from 1.34
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  volumeAttributesClassName: Gold # error in 1.34: storage-class-name
--- # a snapshot has a group
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: VolumeSnapshot, name: nightly} # error: claim-data-source
--- # the two data sources agree
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: one}
  dataSource: {kind: PersistentVolumeClaim, name: two} # error: claim-data-source
--- # the beta annotation
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: demo
  annotations: {volume.beta.kubernetes.io/storage-class: fast} # warning: storage-class-annotation
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
--- # a local volume
# accepts: persistent-volume, recycle-policy
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  persistentVolumeReclaimPolicy: ""
  local: {path: /mnt/disk}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}
--- # a volume has a source
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}} # error: persistent-volume
--- # a local volume is tied to nodes
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: /mnt/disk}} # error: persistent-volume
--- # a capacity is only storage
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi, cpu: 1} # error: storage-size
  hostPath: {path: /data}
--- # a CSI secret has a namespace
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  csi: {driver: disk.example.com, volumeHandle: a, nodePublishSecretRef: {name: keys}} # error: csi-volume
--- # another annotation about mount options
# accepts: mount-options-annotation
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo, annotations: {example.com/mount-options: hard}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: nas, path: /}}
--- # the annotation for mount options is deprecated
apiVersion: v1
kind: PersistentVolume
metadata:
  name: demo
  annotations: {volume.beta.kubernetes.io/mount-options: hard} # warning: mount-options-annotation
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: nas, path: /}}
--- # and some sources never took it
apiVersion: v1
kind: PersistentVolume
metadata:
  name: demo
  annotations: {volume.beta.kubernetes.io/mount-options: hard} # error: persistent-volume
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}
--- # recycling is deprecated
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /data}
  persistentVolumeReclaimPolicy: Recycle # warning: recycle-policy
--- # a class at its edges
# accepts: storage-class, class-parameters, allowed-topologies
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: demo}
provisioner: Example.com/Disk
reclaimPolicy: ""
parameters: {type: ""}
allowedTopologies:
  - matchLabelExpressions: [{key: zone, values: [a]}]
  - matchLabelExpressions: [{key: zone, values: [a, b]}]
--- # a class does not recycle
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: demo}
provisioner: example.com/disk
reclaimPolicy: Recycle # error: storage-class
--- # a parameter has a key
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: demo}
provisioner: example.com/disk
parameters: {"": a} # error: class-parameters
--- # an attributes class has a parameter
# releases: 1.34
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: demo}
driverName: disk.example.com
parameters: {} # error: class-parameters
--- # a topology is not empty
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: demo}
provisioner: example.com/disk
allowedTopologies: [{}] # error: allowed-topologies
--- # topologies differ in more than order
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: demo}
provisioner: example.com/disk
allowedTopologies:
  - matchLabelExpressions: [{key: zone, values: [a, b]}]
  - matchLabelExpressions: [{key: zone, values: [b, a]}] # error: allowed-topologies
--- # a driver needs no spec
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: demo}
--- # a driver at its edges
# accepts: csi-driver
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: demo}
spec: {volumeLifecycleModes: [Ephemeral], tokenRequests: [{audience: vault, expirationSeconds: 600}]}
--- # a lifecycle mode is known
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: demo}
spec: {volumeLifecycleModes: [Inline]} # error: csi-driver
--- # a node's driver
# accepts: csi-node
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: demo}
spec: {drivers: [{name: disk.example.com, nodeID: <256*a>, allocatable: {count: 0}}]}
--- # a node lists a driver once
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: demo}
spec: {drivers: [{name: disk, nodeID: a}, {name: disk, nodeID: b}]} # error: csi-node
--- # no capacity is left
# accepts: csi-capacity
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: demo}
storageClassName: fast
capacity: 0
--- # a capacity is not negative
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: demo}
storageClassName: fast
capacity: -1Gi # error: csi-capacity
--- # an inline volume
# accepts: volume-attachment, inline-volume
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: demo}
spec:
  attacher: disk.example.com
  nodeName: worker
  source: {inlineVolumeSpec: {accessModes: [ReadWriteOnce], csi: {driver: disk.example.com, volumeHandle: a}}}
--- # an attachment has a volume
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: demo}
spec: {attacher: disk.example.com, nodeName: worker, source: {}} # error: volume-attachment
--- # an inline volume is CSI
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: demo}
spec:
  attacher: disk.example.com
  nodeName: worker
  source: {inlineVolumeSpec: {accessModes: [ReadWriteOnce], hostPath: {path: /data}}} # error: inline-volume
--- # a second source that the server overlooks
# accepts: persistent-volume
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  flexVolume: {driver: a} # warning: deprecated-field
  hostPath: {path: /data}
--- # a second source that it notices
apiVersion: v1
kind: PersistentVolume
metadata: {name: demo}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  flexVolume: {driver: a} # warning: deprecated-field
  csi: {driver: a, volumeHandle: b} # error: persistent-volume
