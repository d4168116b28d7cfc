apiVersion: apps/v1
kind: Deployment
metadata:
  name: escarmouche
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app: escarmouche}
  template:
    metadata:
      labels: {app: escarmouche}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      # Or Kubernetes would set ESCARMOUCHE_PORT itself, to the address of the Service below.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: escarmouche
          image: escarmouche
          args: [serve]
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: escarmouche, key: redis-password}
            - name: ESCARMOUCHE_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@valkey:6379
            - name: ESCARMOUCHE_OPERATOR_KEY
              valueFrom:
                secretKeyRef: {name: escarmouche, key: operator-key, optional: true}
            # Narrow this to the network of your ingress controller's pods.
            - name: ESCARMOUCHE_TRUSTED_PROXY
              value: 10.0.0.0/8
          ports:
            - {name: http, containerPort: 8000}
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Time for the ingress to stop sending new connections, before SIGTERM.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: escarmouche
spec:
  selector: {app: escarmouche}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: escarmouche
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: escarmouche}
