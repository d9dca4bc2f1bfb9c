include: [../../Schemas/blog.yaml]
