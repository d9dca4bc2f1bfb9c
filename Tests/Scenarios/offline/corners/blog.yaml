api: {name: Blog, nested: false}
resources:
  Person:
    fields: {name: string}
  Post:
    fields: {title: string}
    belongsTo: {author: Person}
  Note:
    fields: {readerIDs: {type: list<int>, transform: [commaList, intString]}}
  Ticket:
    fields: {title: string, stage: {type: string, only: update}}
  Part:
    path: /people/:personID/parts
    params: {personID: int}
    fields: {name: string}
  Shop:
    fields: {name: string, pin: {type: string?, secret: true}}
