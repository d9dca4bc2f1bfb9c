openapi: 3.1.0
info: {title: Shapes}
components:
  schemas:
    Base:
      required: [kind]
      properties:
        kind: {const: base}
        name: {type: [string, "null"], minLength: 1, maxLength: 9, pattern: "^a", default: a, example: ab}
        size: {type: number, minimum: 0, exclusiveMaximum: 5}
        at: {type: string, format: date-time, nullable: true}
    Disc:
      allOf: [{$ref: "#/components/schemas/Base"}, {properties: {level: {enum: [1, 2, null]}}}]
      additionalProperties: {type: boolean}
    Figure:
      oneOf: [{$ref: "#/components/schemas/Base"}, {$ref: "#/components/schemas/Disc"}]
      discriminator: {propertyName: kind, mapping: {disc: "#/components/schemas/Disc"}}
    Loose: {anyOf: [{type: string, enum: [a, b]}, {type: array, items: {$ref: "#/components/schemas/Loose"}}]}
