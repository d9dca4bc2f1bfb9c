version: 2
types:
  Shelf: {fields: {code: string}}
