apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: antfront
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 26870
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "26871"
        spec:
          securityContext:
            fsGroup: 10001
          containers:
            - name: antfront-server
              # Built from deploy/Dockerfile. Put your registry's name in front.
              image: antfront-server:0.2.0
              args: ["--json", "--metrics", "0.0.0.0:26871"]
              resources:
                requests: { cpu: "1", memory: 512Mi }
                limits: { memory: 2Gi }
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
              volumeMounts:
                - { name: data, mountPath: /data }
          volumes:
            - name: data
              emptyDir: {}
