apiVersion: example.com/v1
kind: AppConfig
metadata:
  name: features
spec:
  values:
    theme: dark
