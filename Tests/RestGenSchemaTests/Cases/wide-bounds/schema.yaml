types:
  Holder:
    fields:
      n: {type: integer, min: -10000000000000000000, max: 1e19}
