# Put in your own host and certificate. Have the controller refuse /metrics, and leave paths out of its access
# log: the id of an unlisted game is all that it takes to watch it.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: escarmouche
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
