api:
  name: Shop
  encoding: xml
  error: Problem

types:
  Problem: {fields: {message: string, code: int}}
  Size: {enum: [1, 2]}
  Price:
    fields:
      currency: {type: string, xml: {attribute: true}}
      amount: {type: decimal, xml: {text: true}}
  Round: {fields: {radius: double}}
  Square: {fields: {side: int, label: string}}
  Figure: {tag: kind, oneOf: {round: Round, square: Square}}
  Either: {oneOf: {number: int, text: string, square: Square}}
  Node: {fields: {next: Node?}}
  Sample:
    fields:
      text: string
      flag: bool
      count: int?
      ratio: double
      size: Size
      bytes: data
      words: [string]
      grid: list<list<int>>
      scores: map<int>
      figure: Figure
      either: Either
      city: {type: string, from: home_address.city}
      seen: {type: datetime, transform: epochSeconds}

resources:
  Item:
    update: PUT
    xml: {name: item, namespace: "urn:shop"}
    envelope: {many: item}
    pagination: {style: page, total: total, pageSize: 2}
    fields:
      id: {type: int, readOnly: true, xml: {attribute: true}}
      code: {type: string, minLength: 1}
      price: Price?
      photos: {type: list<string>, xml: photo}
      tags: {type: list<string>, xml: {item: tag}}
      link: {type: string?, xml: {prefix: a, namespace: "urn:links"}}
    routes:
      amend: {route: "PATCH /items/{id}", body: Item.Patch, returns: Item}

routes:
  echo: {route: POST /echo, body: Sample, returns: Sample}
  node: {route: GET /node, returns: Node}
  logIn:
    route: POST /session
    body: {fields: {user: string, pin: {type: string, secret: true}}}
    xml: {request: login}
  search: {route: POST /search, encoding: form, body: {fields: {q: string}}, returns: [Price]}
  status: {route: GET /status, encoding: json, returns: Price}
  manual: {route: GET /manual, returns: file}
