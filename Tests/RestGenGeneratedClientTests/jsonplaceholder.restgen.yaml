include: [../../Schemas/jsonplaceholder.yaml]
api: {prefix: Placeholder}
