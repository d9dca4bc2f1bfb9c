api: {name: Archive, style: django}
types:
  Address: {fields: {city: string, floors: list<int>?}}
  Line: {fields: {text: string, marks: list<int>, place: Address?}}
resources:
  Letter:
    actions: [create]
    fields:
      scan: {type: file, writeOnly: true}
      sender: Address?
      lines: list<Line>?
      notes: json?
