api: {name: Till, prefix: Till, access: internal}

transformers:
  tier: {map: {gold: 1, "10": 2}}

resources:
  Customer:
    encoding: form
    envelope: {many: data}
    pagination: {style: cursor, next: next}
    fieldErrors: {at: error, field: param, message: message}
    fields:
      object: {enum: [customer], closed: true, readOnly: true}
      givenName: {type: string?, from: given_name}
      card: {type: json?, from: source, readOnly: true}
      cardToken: {type: string?, from: source, writeOnly: true}
      metadata: map<string>?
      locales: {type: list<string>?, style: brackets}
      address: {fields: {lines: {type: list<string>, style: comma}}, optional: true}
    belongsTo:
      plan: Plan?
    routes:
      list: {returns: list<Customer>?}
  Plan:
    fields:
      id: {type: int, transform: tier, readOnly: true}
      name: string
    hasMany: {customers: Customer}
  Shop:
    extra: json
    fields:
      name: string
      latitude: {type: double, from: "position[0]"}
      longitude: {type: double, from: "position[1]"}
    routes:
      update: {returns: Shop?}
  Stall:
    extra: int
    fields: {width: int, depth: int}
    recipes:
      compact: {width: "size[0]", depth: "size[1]"}
    routes:
      get: {recipe: compact}
      update: {recipe: compact, returns: none}

routes:
  receipt: {route: GET /receipt, returns: file?, query: {reply: {type: string?, transform: emptyAsNull}}}
  logo: {route: GET /logo, returns: data?}
  motto: {route: GET /motto, returns: string?, encoding: raw}
