openapi: 3.1.0
info:
  title: Kiln
  version: "1"
  description: |-
    	A first line that starts with a tab.
paths: {}
components:
  schemas:
    Firing:
      properties:
        degrees: {type: [integer, string], format: int32, pattern: '^-?(?:0|[1-9]\d*)$'}
        pots: {format: int32}
        serial: {type: number, format: int64}
        setting: {type: object}
        notes: {type: object, additionalProperties: {type: object}}
        vessel: {$ref: "#/components/schemas/Sailboat"}
        moored: {oneOf: [$ref: "#/components/schemas/Ketch", $ref: "#/components/schemas/Yawl"]}
    Vessel: {required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind}}
    Sailboat: {allOf: [$ref: "#/components/schemas/Vessel", properties: {masts: {type: integer}}]}
    Ketch: {allOf: [$ref: "#/components/schemas/Sailboat", properties: {mizzen: {type: integer}}]}
    Yawl: {allOf: [$ref: "#/components/schemas/Sailboat", properties: {jigger: {type: integer}}]}
