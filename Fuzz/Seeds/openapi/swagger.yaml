swagger: "2.0"
info: {title: Files}
host: api.example
basePath: /v2
schemes: [https]
securityDefinitions: {basic: {type: basic}}
paths:
  /files/{name}.{ext}:
    put:
      consumes: [multipart/form-data]
      parameters:
        - {name: name, in: path, type: string}
        - {name: file, in: formData, type: file, required: true}
        - {name: ids, in: query, type: array, items: {type: integer, format: int64}, collectionFormat: pipes}
      responses: {"200": {schema: {$ref: "#/definitions/Entry"}}, default: {schema: {type: string}}}
    post:
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/Entry"}}]
definitions:
  Entry: {type: object, properties: {parent: {$ref: "#/definitions/Entry"}, bytes: {type: string, format: byte}}}
