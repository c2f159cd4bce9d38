--- # a target need not match its type
# accepts: autoscaler-replicas, autoscaler-target, autoscaler-metric, autoscaler-behavior
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: demo}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 1
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Value, averageUtilization: 1}}}]
  behavior: {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 1800}]}, scaleDown: {}}
--- # a maximum below the minimum
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: demo}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 3
  maxReplicas: 2 # error: autoscaler-replicas
--- # a target without its apiVersion
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: demo}
spec:
  scaleTargetRef: {kind: Deployment, name: web} # error in 1.34: autoscaler-target
  maxReplicas: 1
--- # a metric without its source
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: demo}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 1
  metrics: [{type: Pods}] # error: autoscaler-metric
--- # a window of more than an hour
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: demo}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 1
  behavior: {scaleDown: {stabilizationWindowSeconds: 3601}} # error: autoscaler-behavior
