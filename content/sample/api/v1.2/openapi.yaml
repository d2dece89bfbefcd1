# Sample data: the API of a made-up project.
openapi: 3.0.3
info: {title: Ferry, version: "1.2"}
paths:
  /healthz:
    get:
      operationId: readHealth
      tags: [health]
      summary: Says whether the planner is ready.
      responses:
        "200": {description: It is ready.}
components:
  schemas:
    com.example.ferry.v1.Voyage:
      description: Voyage is a job that runs on a timetable.
      type: object
      x-kubernetes-group-version-kind:
        - {group: ferry.example.com, version: v1, kind: Voyage}
      properties:
        apiVersion: {type: string, description: The group and version of the object.}
        kind: {type: string, description: The kind of the object.}
        spec:
          description: What to run, and when.
          allOf: [{$ref: "#/components/schemas/com.example.ferry.v1.VoyageSpec"}]
    com.example.ferry.v1.VoyageSpec:
      description: VoyageSpec is what a voyage should do.
      type: object
      required: [image, timetable]
      properties:
        image: {type: string, description: The container image to run.}
        timetable: {type: string, description: "When to depart, as a cron expression or @once."}
        overlap:
          description: What to do when the run before has not ended.
          type: string
          enum: [Skip, Wait, Replace]
          default: Skip
        cargo:
          description: The folders that are kept between runs.
          type: array
          items: {$ref: "#/components/schemas/com.example.ferry.v1.Cargo"}
        retryBudget:
          description: How often a failed voyage may be started again in a day. It needs the RetryBudgets feature gate.
          type: integer
          minimum: 0
          maximum: 100
    com.example.ferry.v1.Cargo:
      description: Cargo is a folder that outlives a run.
      type: object
      required: [path]
      properties:
        path: {type: string, description: "Where the folder appears. Form: /<name>.", maxLength: 255}
        labels:
          description: Labels to find the cargo by.
          type: object
          additionalProperties: {type: string}
        keepDays: {type: integer, description: For how many days to keep the cargo after the last run of its voyage.}
