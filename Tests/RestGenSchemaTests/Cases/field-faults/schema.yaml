types:
  Chain: {fields: {next: {type: Chain?, default: {}}}}
  Point: {fields: {x: int, y: int}}
  Holder:
    fields:
      both: {type: int, readOnly: true, writeOnly: true}
      lossy: {type: int, lossy: true}
      range: {type: int, min: 5, max: 1}
      length: {type: int, maxLength: 3}
      pattern: {type: string, pattern: "(a"}
      low: {type: int, min: 1, default: 0}
      huge: {type: int, default: 9223372036854775808}
      nothing: {type: string, default: null}
      day: {type: date, example: 2023-02-29}
      origin: {type: Point, default: {x: 1}}
      path: {type: int, from: "a[x]"}
      first: {type: int, from: same}
      second: {type: int, from: same}
      whole: Point
      part: {type: int, from: whole.x}
      flag: {type: bool, optional: yes}
