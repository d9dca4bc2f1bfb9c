include: [bottom.json, ../schema.yaml]
types:
  Left: {fields: {bottom: Bottom, top: Top?}}
