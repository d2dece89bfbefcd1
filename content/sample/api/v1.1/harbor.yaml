# Sample data: the API of a made-up project.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: harbors.ferry.example.com
spec:
  group: ferry.example.com
  scope: Cluster
  names: {kind: Harbor, plural: harbors, shortNames: [hb]}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Quiet from, type: integer, jsonPath: .spec.quietHours.from}
      schema:
        openAPIV3Schema:
          description: Harbor is a pool of machines that runs voyages.
          type: object
          properties:
            spec:
              description: How the harbor should work.
              type: object
              properties:
                quietHours:
                  description: The hours in which nothing departs. It needs the QuietHours feature gate.
                  type: object
                  x-kubernetes-validations:
                    - {rule: self.from != self.until, message: the quiet hours are empty}
                  properties:
                    from: {type: integer, description: The first quiet hour., minimum: 0, maximum: 23}
                    until: {type: integer, description: The first hour after them., minimum: 0, maximum: 23}
                berths: {type: integer, description: How many voyages run at once., default: 4, minimum: 1}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      schema:
        openAPIV3Schema:
          description: Harbor is a pool of machines that runs voyages.
          type: object
