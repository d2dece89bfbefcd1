# Sample data: the API of a made-up project.
openapi: 3.0.3
info: {title: Ferry, version: "1.0"}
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
      required: [image]
      properties:
        image: {type: string, description: The container image to run.}
        timetable: {type: string, description: "When to depart, as a cron expression."}
        overlap:
          description: What to do when the run before has not ended.
          type: string
          enum: [Skip, Wait]
          default: Skip
        cargo:
          description: The folders that are kept between runs.
          type: array
          items: {$ref: "#/components/schemas/com.example.ferry.v1.Cargo"}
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
