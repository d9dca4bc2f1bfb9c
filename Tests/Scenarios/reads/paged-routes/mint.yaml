openapi: 3.0.3
info: {title: Mint, version: "1"}
x-coins: &coins {type: array, items: {$ref: "#/components/schemas/Coin"}}
paths:
  /coins:
    get:
      parameters:
        - {name: page, in: query, required: true, schema: {type: integer, minimum: 1}}
        - {name: size, in: query, required: true, schema: {type: integer, default: 2}}
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema: {properties: {items: *coins, totalPages: {type: integer}, worth: {type: integer}}}
  /coins/{id}:
    get:
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses:
        "200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Coin"}}}}
  /spring:
    get:
      operationId: getSpring
      parameters:
        - name: pageable
          in: query
          required: true
          schema: {type: object, properties: {page: {type: integer, minimum: 0}, size: {type: integer}}}
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema: {properties: {content: *coins, number: {type: integer}, last: {type: boolean}}}
  /from/{first}:
    get:
      operationId: unsaid
      parameters:
        - {name: first, in: path, required: true, schema: {type: integer}}
        - {name: page, in: query, schema: {type: integer}}
      responses:
        "200":
          description: ok
          content: {application/json: {schema: {properties: {data: *coins, pages: {type: integer}}}}}
  /counted:
    get:
      operationId: counted
      parameters: [{name: skip, in: query, schema: {type: integer}}]
      responses:
        "200":
          description: ok
          content: {application/json: {schema: {properties: {data: *coins, count: {type: integer}}}}}
  /search:
    post:
      operationId: search
      requestBody:
        required: true
        content:
          application/json:
            schema: {properties: {metal: {type: string}, page: {type: integer, minimum: 1}, size: {type: integer}}}
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema: {properties: {hits: *coins, nextPage: {type: string, nullable: true}, took: {type: integer}}}
components:
  schemas:
    Coin:
      required: [id]
      properties: {id: {type: integer}}
