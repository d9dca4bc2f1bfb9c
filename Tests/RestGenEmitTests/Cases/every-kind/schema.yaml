# The targets in Fuzz/ are compiled with this case's expected files.
api:
  name: Yard
  access: internal
  pagination: {style: page, size: per_page, pageSize: 2, total: {header: X-Total}}

transformers:
  slashDay: {date: dd/MM/yyyy}
  yesNo: {map: {Y: true, N: false}}

types:
  Plain:
    fields:
      text: string
      count: int
      big: int64?
      ratio: double
      flag: bool
      note: string?
      level: {enum: [low, high], closed: true, optional: true}
      tags: list<string>
      scores: map<int>?
      gaps: list<double?>?
      parts: list<Part>?
  Part: {fields: {id: int, name: string?, parts: list<Part>?}}
  Texts: {fields: {price: decimal?, at: datetime?, day: date?, link: url?, id: uuid?, bytes: data?, any: json?}}
  Placed:
    fields:
      city: {type: string?, from: home.city}
      first: {type: int?, from: "scores[0]"}
      last: {type: int?, from: "times[-1].n"}
      size: {type: int, default: 3}
      kept: {type: list<int>?, lossy: true}
    extra: json
  Turned:
    fields:
      seconds: {type: datetime?, transform: epochSeconds}
      millis: {type: datetime?, transform: epochMilliseconds}
      price: {type: decimal?, transform: decimalString}
      factor: {type: double?, transform: doubleString}
      stamps: {type: list<int>?, transform: [commaList, intString]}
      token: {type: data?, transform: base64url}
      day: {type: date?, transform: slashDay}
      agreed: {type: bool?, transform: yesNo}
  Figure: {oneOf: {disc: {fields: {radius: int}}, frame: {fields: {inner: Figure?}}}, tag: kind}
  Tree: {oneOf: {leaf: int, word: string, branch: {fields: {left: Tree, right: Tree?}}, row: list<Tree>}}

resources:
  Shed:
    fields: {name: {type: string, unique: true}}
    hasMany: {tools: Tool}
    fixtures: [{id: 1, name: north}, {id: 2, name: south}]
  Tool:
    actions: [list, get, create, update, delete, replace]
    fields:
      title: {type: string, minLength: 1, maxLength: 20}
      rank: {type: int?, min: 0, transform: intString}
      weight: double?
      state: {enum: [new, worn], default: new}
      tags: {type: list<string>, default: []}
      due: datetime?
      figure: Figure?
      texts: Texts?
      bin: {type: string?, from: place.bin}
    belongsTo: {shed: {resource: Shed, optional: true, onDelete: cascade}}
    filters: [state, tags, rank, due, weight]
    sort: [title, rank, due]
    fixtures: [{id: 1, title: saw, shedId: 1}, {id: 2, title: axe, rank: "2"}, {id: 3, title: awl, tags: [a]}]
  Label:
    key: code
    encoding: multipart
    pagination: {style: cursor, next: next, size: limit}
    envelope: {many: data}
    fields: {code: string, picture: file?, sizes: list<int>?}
    fixtures: [{code: "007"}, {code: b}, {code: c}]
