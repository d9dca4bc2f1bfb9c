# The parts of the language that the schemas in Schemas/ do not use.
api:
  name: Shapes
  baseURL: https://example.com:8443/api/
  auth: {query: key}
  error: map<list<string>>

transformers:
  europeanDay: {date: dd/MM/yyyy}
  yesNo: {map: {Y: true, N: false}}

types:
  Tags: {type: list<string>, doc: Words to find it by.}
  Level: {enum: {low: 1, high: 2}, closed: true}
  Point: {fields: {x: {type: double, from: "[0]"}, y: {type: double, from: "[-1]"}}}
  Counts: {fields: {total: int}, extra: int}
  Tree: {fields: {name: string, children: "[Tree]?"}}
  Part: {oneOf: {counts: Counts, tree: Tree, text: string}, tag: kind}
  Either: {oneOf: {number: int, point: Point}}

resources:
  Crate:
    key: code
    actions: [list, get, create, update, delete, replace, exists]
    envelope: {one: data, many: data}
    pagination: {style: cursor, size: limit, next: meta.next, more: meta.more}
    fields:
      code: {type: int, transform: intString, readOnly: true}
      label: {type: string, minLength: 1, maxLength: 8, pattern: "^[a-z]", unique: true, example: tea}
      level: {type: Level, default: 1}
      tags: {type: Tags, default: [], maxLength: 3}
      packedAt: {type: datetime?, transform: epochSeconds}
      dueOn: {type: date?, transform: europeanDay, from: dates.due}
      seenAt: {type: datetime?, from: dates.seen}
      isSealed: {type: bool, transform: yesNo, default: false}
      sizes: {type: list<int>?, transform: [commaList, intString]}
      link: {type: url?, transform: emptyAsNull}
      weight: {type: decimal?, min: 0, deprecated: Use sizes.}
      part: Part?
      place: Either?
    filters: [level, tags, isSealed]
    sort: [label]
    recipes:
      brief: {label: "names[0]", part: null}
    routes:
      summary: {route: GET /crates/:code/summary, returns: Crate, recipe: brief}
    fixtures: 30

  Note:
    actions: [create]
    encoding: form
    envelope: {request: note}
    fields: {text: string, words: "[string]?"}
    belongsTo: {crate: {resource: Crate, nested: false}}
    fixtures: 3

routes:
  search:
    route: GET /search
    auth: basic
    port: 9000
    query:
      ids: {type: list<int>, style: brackets}
      words: {type: list<string>?, style: pipe}
      near: {fields: {city: string}, optional: true}
    headers:
      X-Trace: {type: uuid?}
    returns: list<Tree>
    pagination: {style: offset, next: {header: X-Next}}
  upload:
    route: POST /files
    body: {fields: {title: string, content: file}}
    returns: {fields: {size: int}}
    example: {size: 3}
  download: {route: "GET /files/{name}.{ext}", returns: file}
  echo: {route: PUT /echo, encoding: raw, body: string, returns: string}
  growth: {route: GET /growth, returns: stream<Tree>}
  journal: {route: GET /journal, returns: stream<string>, headers: {Accept: application/x-ndjson}}
  tally: {route: GET /tally, returns: int}
  tallyStream: {route: GET /tally, query: {live: bool}, returns: stream<int>, streamFlag: live, example: [1, 2]}
