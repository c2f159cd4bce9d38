Holding:
  description: What all items have.
  type: object
  required: [medium, title]
  properties:
    number: { type: integer, readOnly: true }
    medium: { type: string }
    title: { type: string }
Book:
  allOf:
    - $ref: "#/Holding"
    - properties:
        medium: { const: Book }
        pages: { type: integer, minimum: 1 }
Record:
  allOf:
    - $ref: "#/Holding"
    - properties:
        medium: { const: Record }
        speed: { description: Turns a minute., enum: [33, 45, 78] }
