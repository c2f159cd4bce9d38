# Swagger 2 as an extension API server writes it, without markers: the kind and its scope come from the paths.
swagger: "2.0"
info:
  title: Beehives
  version: 1.0.0
paths:
  /apis/apiary.example.com/v1/namespaces/{namespace}/beehives:
    parameters:
      - $ref: "#/parameters/namespace"
    get:
      operationId: listBeehives
      summary: List the hives of a namespace
      responses:
        "200": { description: OK, schema: { $ref: "#/definitions/v1.BeehiveList" } }
    post:
      operationId: createBeehive
      summary: Set up a hive
      parameters:
        - { name: body, in: body, required: true, schema: { $ref: "#/definitions/v1.Beehive" } }
      responses:
        "201": { description: Created, schema: { $ref: "#/definitions/v1.Beehive" } }
  /apis/apiary.example.com/v1/namespaces/{namespace}/beehives/{name}:
    parameters:
      - $ref: "#/parameters/namespace"
      - { name: name, in: path, required: true, type: string, description: The hive's name. }
    get:
      operationId: readBeehive
      summary: Read a hive
      responses:
        "200": { description: OK, schema: { $ref: "#/definitions/v1.Beehive" } }
parameters:
  namespace: { name: namespace, in: path, required: true, type: string, description: The hive's namespace. }
definitions:
  v1.Beehive:
    description: "One colony and its boxes.\n+genclient"
    required: [spec]
    properties:
      apiVersion: { type: string }
      kind: { type: string }
      metadata: { $ref: "#/definitions/v1.ObjectMeta" }
      spec: { $ref: "#/definitions/v1.BeehiveSpec" }
  v1.BeehiveList:
    required: [items]
    properties:
      apiVersion: { type: string }
      kind: { type: string }
      items: { type: array, items: { $ref: "#/definitions/v1.Beehive" } }
  # Its fields are not described here. Loading beekeeping.swaggerdoc.txt fills them in.
  v1.BeehiveSpec:
    required: [frames]
    properties:
      frames: { type: integer, format: int32 }
      forage: { type: array, items: { type: string } }
      queenMarked: { type: boolean }
  v1.ObjectMeta:
    properties:
      name: { type: string, description: "The object's name.\n+optional" }
      namespace: { type: string, description: "The namespace that holds it.\n+optional" }
      labels: { type: object, description: Keys and values to select it by. }
