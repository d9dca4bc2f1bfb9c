# yaml-language-server: $schema=restgen.schema.json
# People who have cars. It has no fixtures, so `restgen serve Schemas/people.yaml` starts empty.
api:
  name: People
  update: PUT

resources:
  Person:
    fields:
      name: string
      numberOfKids: int?
      kilometersWalked: double?
      avatar: url?
    hasMany:
      cars: Car

  Car:
    fields:
      make: string
      year: int?
    belongsTo:
      person: {resource: Person, onDelete: cascade, nested: true}
