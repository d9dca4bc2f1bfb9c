include: [parts/left.yaml, parts/right.yaml]
types:
  Top: {fields: {left: Left, right: Right}}
