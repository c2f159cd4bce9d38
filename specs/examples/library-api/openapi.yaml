# An OpenAPI 3.1 document that is not Kubernetes, with some of its schemas in a second file.
openapi: 3.1.0
info:
  title: Lending library
  version: 1.2.0
  description: Finds books and records, and lends them out.
servers:
  - url: https://library.example.com/v1
tags:
  - { name: Catalogue, description: What the library holds. }
  - { name: Loans, description: Who has what. }
security:
  - card: []
paths:
  /items:
    get:
      operationId: findItems
      summary: Search the catalogue
      tags: [Catalogue]
      security: []
      parameters:
        - { name: q, in: query, required: true, description: Words of the title., schema: { type: string } }
      responses:
        "200":
          description: The best matches first.
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Item" } }
  /loans:
    post:
      operationId: borrow
      summary: Borrow an item
      tags: [Loans]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Loan" }
            example: { item: 1041, days: 14 }
      responses:
        "201": { description: The item is yours until the loan ends. }
        "409": { $ref: "#/components/responses/Taken" }
components:
  securitySchemes:
    card: { type: apiKey, in: header, name: Library-Card }
  responses:
    Taken: { description: Somebody else has the item. }
  schemas:
    Item:
      description: Anything that can be borrowed.
      oneOf:
        - $ref: items.yaml#/Book
        - $ref: items.yaml#/Record
      discriminator:
        propertyName: medium
    Loan:
      type: object
      required: [item]
      properties:
        item: { type: integer, description: The item's number. }
        days: { type: integer, minimum: 1, maximum: 28, default: 14 }
