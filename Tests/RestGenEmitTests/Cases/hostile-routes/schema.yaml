api:
  name: Shop
  doc: "Ends */ and \\(x)\nlet broken"
  headers: {X-Note: 'say "hi" \(x)'}
  auth: {query: 'k"ey'}
types:
  ItemRoute: {fields: {a: int}}
  Model: {fields: {a: {type: int, transform: intString}}, recipes: {standard2: {a: b}, self: {}}}
  名前: {fields: {名前: string}}
resources:
  Shop:
    key: none
    fields: {name: string}
  Item:
    path: /:client/:list/items
    key: get
    sortParam: order
    actions: [list, get, create, update, delete, replace, exists]
    pagination: {style: page, size: n}
    fields:
      get: string
      sort: int
      pageSize: int?
      none: {type: bool, deprecated: 'No "more".'}
    filters: [sort, pageSize, none]
    sort: [none, get]
    query: {self: int?, sort2: {type: int, default: 4}}
    routes:
      endpoint: {route: "GET /x/{default}/{inout}", query: {client: int, query: string?}}
      update: {query: {patch: int?, edited: int?}, deprecated: true}
      all: {route: TRACE /all}
  Default:
    fields: {in: int}
    hasMany: {self: Case}
    hasOne: {init: Case}
  Case:
    fields: {id: uuid}
    belongsTo: {default: {resource: Default, optional: true}}
routes:
  items: {route: GET /items-again, returns: list<ItemRoute>, deprecated: Use the resource.}
  名前: {route: POST /names, body: 名前, error: 名前, query: {body: string}}
  "*/": {route: 'GET /a"b', returns: json?}
