# yaml-language-server: $schema=restgen.schema.json
# A FastAPI app with fastapi-pagination's pages, and with skip and limit. Interop/fastapi is such an app.
api:
  name: FastAPI
  prefix: FastAPI
  style: fastapi

types:
  Variant:
    fields:
      color: string
      stock: {type: int, min: 0}

resources:
  Item:
    auth: bearer
    fields:
      name: {type: string, minLength: 1}
      unitPrice: double
      note: string?
      variants: {type: list<Variant>, default: []}
      createdAt: {type: datetime, readOnly: true}
    query: {q: string, minPrice: double}
    pagination: page

  Tag:
    fields: {label: string}
    actions: [list, create]
    pagination: {style: offset, pageSize: 2}
