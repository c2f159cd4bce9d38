# An API without kinds, with one of each thing that the explorer shows.
openapi: 3.0.3
info:
  title: Zoo
  version: "2.1"
  description: |
    Keeps **animals** at <host>/zoo. See https://zoo.example/guide. <img src=x onerror=alert(1)>

    [Run](javascript:alert(1)) ![Map](https://zoo.example/map.png)
servers:
  - url: https://zoo.example/v2
tags:
  - name: animals
    description: Everything that is fed.
security:
  - keeper: []
paths:
  /pens/{pen}/animals:
    parameters:
      - { name: pen, in: path, required: true, description: The number on the gate., schema: { type: integer } }
    post:
      operationId: addAnimal
      summary: Puts an animal in a pen.
      tags: [animals]
      parameters:
        - { name: notify, in: query, schema: { type: string, enum: [keeper, vet], default: keeper } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Animal" }
      responses:
        "201":
          description: It has moved in.
          content:
            application/json:
              schema:
                type: object
                properties:
                  ticket: { type: string, description: The receipt. }
  /health:
    get:
      operationId: getHealth
      responses:
        "204": { description: All is well. }
components:
  securitySchemes:
    keeper: { type: apiKey, in: header, name: X-Keeper }
  schemas:
    Animal:
      oneOf:
        - $ref: "#/components/schemas/Otter"
        - $ref: "#/components/schemas/Heron"
      discriminator:
        propertyName: species
        mapping:
          otter: "#/components/schemas/Otter"
          heron: "#/components/schemas/Heron"
    Otter:
      type: object
      required: [species]
      properties:
        species: { type: string }
        name: { type: string, maxLength: 20, example: Pebble }
        tag: { type: string, deprecated: true }
    Heron:
      type: object
      properties:
        species: { type: string }
        wingspan: { type: number, minimum: 1 }
