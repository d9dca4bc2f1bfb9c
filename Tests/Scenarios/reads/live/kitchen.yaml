swagger: "2.0"
info: {title: Kitchen, version: "1"}
consumes: [application/json]
produces: [application/json]
paths:
  /orders:
    get:
      parameters: [{name: stage, in: query, type: string, default: waiting, description: "waiting, served or all"}]
      responses:
        "200": {description: ok, schema: {type: array, items: {$ref: "#/definitions/Order"}}}
    post:
      parameters: [&body {name: body, in: body, required: true, schema: {$ref: "#/definitions/Order"}}]
      responses: &order
        "200": {description: ok, schema: {$ref: "#/definitions/Order"}}
  /orders/{id}:
    patch:
      parameters: [{name: id, in: path, required: true, type: integer}, *body]
      responses: *order
definitions:
  Order: {type: object, properties: {id: {type: integer, readOnly: true}, stage: {type: string}}}
