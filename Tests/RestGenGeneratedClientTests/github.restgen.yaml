include: [../../Schemas/github.yaml]
api: {prefix: GitHub}
