api: {name: Presets}
transformers:
  size: {map: {S: small, L: large}}
  stamp: {date: "yyyy-MM-dd HH:mm"}
types:
  Size: {enum: [small, large, some], closed: true}
  Tags: list<string>
  Point: {fields: {x: int, y: {type: int, default: 2}}, extra: string}
  Mark: {oneOf: {word: string, point: Point}}
  Nothing: {fields: {}}
  Holder:
    fields:
      price: {type: decimal, default: 19.99}
      ratio: {type: double, default: 1e-3}
      least: {type: int64, default: -9223372036854775808}
      at: {type: datetime, default: "2024-01-02T03:04:05.25Z"}
      day: {type: date, default: 2024-02-29}
      link: {type: url, default: "https://example.com/a"}
      token: {type: uuid, default: 490876b3-bb58-4bd3-b85c-262064349f0b}
      bytes: {type: data, default: AAEC}
      anything: {type: json, default: {a: [1, 0.1, null, "x", {}]}}
      tags: {type: Tags, default: [a, b]}
      counts: {type: map<int>, default: {one: 1}}
      point: {type: Point, default: {x: 1, label: here}}
      mark: {type: Mark, default: {x: 3}}
      size: {type: Size?, default: some}
      sizes: {type: list<Size>, transform: [commaList, size], default: [large]}
      day2: {type: date?, transform: stamp}
      time2: {type: datetime?, transform: stamp}
      count: {type: int?, transform: [emptyAsNull, intString]}
      home: {type: url?, transform: emptyAsNull}
      seen: {type: datetime?, transform: [intString, epochSeconds]}
      either: {oneOf: {id: string, point: Point}, tag: kind, default: p1}
      spot: Point?
      x: {type: int?, from: spot.x, readOnly: true}
      json: {type: data?}
      nothing: Nothing?
