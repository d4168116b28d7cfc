# kubectl create secret generic escarmouche --from-literal=redis-password=$(openssl rand -hex 24)
# kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes/service.yaml
  - kubernetes/valkey.yaml
  - kubernetes/ingress.yaml
configMapGenerator:
  - name: valkey
    files: [valkey.conf]
images:
  # Add `newName` with the place where you pushed the image.
  - name: escarmouche
    newTag: 1.0.0
