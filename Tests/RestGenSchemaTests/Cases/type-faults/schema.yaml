types:
  Loop: list<Knot>
  Knot: Loop?
  UsesLoop: {fields: {loop: {type: Loop, default: 3, transform: intString}}}
  Hen: {fields: {egg: Egg}}
  Egg: {fields: {hen: Hen}}
  Coop: {fields: {hen: Hen}}
  Either: {oneOf: {again: Either, count: int}}
  Tagged: {oneOf: {count: int, maybe: string?}, tag: kind}
  Empty: {enum: []}
  Twice: {enum: [a, b, a]}
  Both: {enum: [a], fields: {b: int}}
  Stray: {fields: {b: int}, closed: true}
  FromEnum: {extends: Twice}
  Spelled:
    fields:
      open: list<int
      doubled: int??
      keyed: map<string, int>
      values: [a, b]
      blank:
      untyped: {doc: Nothing else.}
      misspelt: {tpye: int, default: 1}
