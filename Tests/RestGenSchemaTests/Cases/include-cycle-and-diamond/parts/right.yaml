include: ../parts/./bottom.json
types:
  Right: {fields: {bottom: Bottom}}
