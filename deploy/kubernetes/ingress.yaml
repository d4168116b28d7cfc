# Put in your own host and certificate. Have the controller refuse /metrics, and leave paths out of its access
# log: the id of an unlisted game is all that it takes to watch it.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: escarmouche
  # An import may be 64 MiB, and nginx refuses bodies over 1 MiB unless told. These are for ingress-nginx and
  # for F5's controller; with another that limits bodies, set its own.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 64m
    nginx.org/client-max-body-size: 64m
spec:
  tls:
    - hosts: [games.example.org]
      secretName: escarmouche-tls
  rules:
    - host: games.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: escarmouche
                port: {name: http}
