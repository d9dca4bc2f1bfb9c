api: {name: Blog, nested: false, idempotency: {header: Idempotency-Key, lifetime: 600}}
resources:
  Person:
    fields: {name: string}
  Post:
    idempotency: none
    fields: {title: string}
    belongsTo: {author: Person}
