api: {name: Lab}
resources:
  Probe:
    fields:
      a: {type: string}
      b: {type: string?, maxLength: 8}
      c: {type: int, min: 0, max: 9}
      d: {type: double?}
      e: {enum: [x, y], closed: true}
      f: {type: list<int>}
      g: {fields: {n: int}}
      h: {type: int, readOnly: true}
      i: {type: datetime?, readOnly: true}
      j: {enum: [x, y], readOnly: true}
