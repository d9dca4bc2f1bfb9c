api:
  name: Depot
  auth: {header: X-Key, prefix: "Token "}

types:
  Filter: {fields: {age: {fields: {gt: int}}}}

resources:
  Crate:
    envelope: {request: data.attributes, one: data, many: data}
    pagination: {style: cursor, cursor: after, next: meta.next, size: limit}
    actions: [list, get, create, update, delete, replace, exists]
    fields:
      label: string
      isSealed: {type: bool, from: sealed, transform: intBool, default: false}
    filters: [isSealed]
    sort: {by: {label: name}, direction: order}
    query:
      colours: {type: list<string>?, style: comma}
    hasMany: {parts: Part}
    hasOne: {seal: Seal}
    recipes:
      old: {label: title}
    routes:
      migrate: {route: POST /crates/:id/migrate, body: Crate, returns: Crate, recipe: old, envelope: none}
  Part:
    fields: {name: string}
    belongsTo:
      crate: {resource: Crate, nested: false, optional: true}
    filters: [crateID]
  Seal:
    actions: [list, create]
    fields: {code: string}
    belongsTo: {crate: Crate}
  Setting:
    key: none
    path: /settings
    fields: {theme: string}

groups:
  Yard:
    headers: {X-Yard: north}
    routes:
      sweep:
        route: POST /yard/sweep
        query: {rows: {type: list<string>?, style: pipe}, bays: {type: list<int>?, style: space}}
        body: {fields: {by: {type: string?, sendsNull: always}, until: {type: int?, sendsNull: explicit}}}
  Crates:
    routes:
      sweep: {route: POST /crates/sweep, body: {fields: {all: bool}}}

routes:
  file: {route: "GET /carts/{cart-id}/files/{name}.{ext}", params: {cart-id: int}, returns: file}
  store: {route: PUT /blobs/:name, body: data, encoding: raw}
  upload: {route: POST /photos, body: {fields: {photo: file, caption: string}}, encoding: multipart}
  signIn: {route: POST /session, auth: none, body: {fields: {user: string, scopes: list<string>}}, encoding: form}
  peek: {route: GET /peek, returns: Setting?}
  search:
    route: GET /search
    headers: {X-Trace: {type: uuid?}, X-Client: tests}
    query:
      q: string
      t: list<string>?
      f: Filter?
      since: {type: datetime?, transform: epochSeconds}
      depth: {type: int, default: 2}
