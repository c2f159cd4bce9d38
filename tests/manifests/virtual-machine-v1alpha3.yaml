apiVersion: kubevirt.io/v1alpha3
kind: VirtualMachine
metadata:
  name: builder
  labels:
    team: tools
spec:
  running: false
  template:
    metadata:
      labels:
        app: builder
    spec:
      domain:
        cpu:
          cores: 2
        resources:
          requests:
            memory: 1Gi
            cpu: 1
        devices:
          disks:
            - name: root
              disk:
                bus: virtio
          interfaces:
            - name: default
              masquerade: {}
      networks:
        - name: default
          pod: {}
      volumes:
        - name: root
          containerDisk:
            image: registry.example.com/builder:1
