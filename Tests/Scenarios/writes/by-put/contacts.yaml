openapi: 3.0.3
info: {title: Contacts, version: "1"}
paths:
  /contacts/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      responses: &contact
        "200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Contact"}}}}
    put:
      requestBody:
        required: true
        content: {application/json: {schema: {properties: {name: {type: string}, note: {type: string}}}}}
      responses: *contact
  /firms/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      responses: &firm
        "200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Firm"}}}}
    put:
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Firm"}}}}
      responses: *firm
components:
  schemas:
    Contact:
      properties: {id: {type: integer, readOnly: true}, name: {type: string}, note: {type: string}}
    Firm:
      required: [name]
      properties: {id: {type: integer, readOnly: true}, name: {type: string}, note: {type: string}}
