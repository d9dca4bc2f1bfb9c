openapi: 3.2.0
info: {title: Studio, version: "1"}
x-shapes:
  text: &text {type: string}
  texts: &texts {type: array, items: *text}
  file: &file {type: string, format: binary}
  done: &done {"204": {description: Done}}
paths:
  /v1/{name}:
    get:
      operationId: memo
      parameters: [{name: name, in: path, schema: {type: string, pattern: "users/[^/]+/memos/[^/]+"}}]
      responses: *done
  /v1/{user}:
    get:
      operationId: user
      parameters: [{name: user, in: path, schema: {type: string, pattern: "users/[^/]+"}}]
      responses: *done
  /files/{+path}/meta:
    get: {operationId: meta, responses: *done}
  /answers/{ids}:
    get:
      operationId: answers
      parameters: [{name: ids, in: path, schema: {type: array, items: {type: integer}}}]
      responses: *done
  /find:
    $ref: "#/components/pathItems/Finder"
    query:
      operationId: ask
      requestBody: {required: true, content: {application/json: {$ref: "#/components/mediaTypes/Size"}}}
      responses: *done
    additionalOperations:
      PURGE: {operationId: purge, responses: *done}
  /search:
    get:
      operationId: search
      parameters:
        - name: all
          in: querystring
          content: {application/x-www-form-urlencoded: {schema: {properties: {q: *text, year: {type: integer}}}}}
      responses: *done
    delete:
      operationId: forget
      parameters:
        - {name: size, in: querystring, content: {application/json: {$ref: "#/components/mediaTypes/Size"}}}
      responses: *done
  /mix:
    post:
      operationId: mix
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              required: [flat, pairs, deep, plain, coats]
              properties:
                flat: &size {$ref: "#/components/schemas/Size"}
                pairs: *size
                deep: *size
                plain: *size
                coats: {type: array, items: {type: integer}}
            encoding:
              flat: {explode: true}
              pairs: {explode: false}
              deep: {style: deepObject}
              coats: {style: pipeDelimited}
      responses: *done
  /prints:
    post:
      operationId: upload
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              required: [size, crops, notes, scan, back, pages]
              properties:
                size: *size
                crops: {type: array, items: *size}
                notes: *text
                scan: *file
                back: {anyOf: [*file, {type: "null"}]}
                pages: {type: array, items: {}}
            encoding: {notes: {contentType: text/markdown}, scan: {contentType: image/png}}
      responses: *done
  /portrait:
    get: {operationId: portrait, responses: {"200": {content: {"*/*": {schema: {type: string, format: byte}}}}}}
  /sheet:
    get:
      operationId: sheet
      responses: {"200": {content: {application/json: {schema: {}}, application/pdf: {schema: *file}}}}
  /bundle:
    get: {operationId: bundle, responses: {"200": {description: A zip file}}}
  /hours:
    get:
      operationId: hours
      responses:
        "200":
          content: {text/csv: {schema: *text}}
          headers:
            X-Left: {required: true, schema: {type: integer}}
            X-Codes: {schema: {type: array, items: {type: integer}}}
            X-Label: {schema: *text}
  /me:
    get: {operationId: me, security: [{visit: []}, {token: []}, {key: []}], responses: *done}
    put: {operationId: both, security: [{app: [], visit: []}], responses: *done}
    post: {operationId: perhaps, security: [{}, {key: []}], responses: *done}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    key: {type: apiKey, in: header, name: X-Key}
    app: {type: apiKey, in: cookie, name: app}
    visit: {type: apiKey, in: cookie, name: sid}
  schemas:
    Size: {required: [w, h], properties: {w: {type: integer}, h: {type: integer}}}
  mediaTypes:
    Size: {schema: *size}
  pathItems:
    Finder:
      get:
        operationId: find
        parameters:
          - {name: raw, in: query, allowReserved: true, schema: *text}
          - {name: pairs, in: query, explode: false, schema: *size}
          - {name: json, in: query, content: {application/json: {schema: *size}}}
          - {name: rest, in: query, schema: {type: object, additionalProperties: *text}}
          - {name: X-Size, in: header, explode: true, schema: *size}
          - {name: theme, in: cookie, schema: *text}
          - {name: seen, in: cookie, explode: false, schema: *texts}
        responses: *done
