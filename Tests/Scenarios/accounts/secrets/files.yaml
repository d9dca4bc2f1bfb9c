openapi: 3.0.3
info: {title: Files, version: "1"}
servers: [{url: $BASE_URL/v1}]
paths:
  /status:
    get: {operationId: status, responses: &empty {"204": {description: ok}}}
  /assets:
    post: {operationId: upload, servers: [{url: $OTHER_URL/uploads}], responses: *empty}
  /reports:
    servers: [{url: $OTHER_URL}]
    get: {operationId: report, responses: *empty}
  /unlock:
    post:
      operationId: unlock
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Unlocking"}}}}
      responses: *empty
components:
  schemas:
    Unlocking:
      required: [owner, digits]
      properties:
        owner: {type: string}
        digits: {type: string, format: password}
