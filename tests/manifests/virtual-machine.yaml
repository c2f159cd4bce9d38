apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata:
  name: builder
  labels:
    team: tools
spec:
  runStrategy: Halted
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
