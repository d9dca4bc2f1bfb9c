api: {name: Desk, auth: bearer}

resources:
  Folder:
    fields:
      name: {type: string, unique: true}
    hasMany: {notes: Note}
  Note:
    actions: [list, get, create, update, delete, replace, exists]
    fields:
      title: {type: string, minLength: 1, maxLength: 20}
      done: {type: bool, default: false}
      rank: {type: int?, min: 0, transform: intString}
      tags: {type: list<string>, default: []}
      due: datetime?
      code: {type: string?, pattern: "^[A-Z]+$"}
      secret: {type: string?, writeOnly: true}
      createdAt: {type: datetime, readOnly: true}
      updatedAt: {type: datetime, readOnly: true, transform: epochSeconds}
    belongsTo:
      folder: Folder?
    filters: [done, tags, rank, due]
    sort: [title, rank, due]
    recipes:
      old: {title: meta.name, rank: {from: position, transform: []}}
    routes:
      archive: {route: POST /notes/:id/archive, returns: Note}
      recent: {route: GET /notes/recent, returns: list<Note>, recipe: old}
  Pin:
    fields: {label: string?}
    belongsTo: {note: {resource: Note, onDelete: cascade}}
  Seal:
    fields: {label: string?}
    belongsTo: {pin: Pin}
  Agent:
    key: code
    fields: {code: string, name: string?}
    fixtures: [{code: "007"}]
  Ticket:
    path: /projects/:project/tickets
    key: number
    fields:
      id: {type: int, readOnly: true}
      number: {type: int, readOnly: true}
      subject: {type: string, unique: true}
  Preference:
    key: none
    fields: {theme: {type: string, default: light}}
  Upload:
    encoding: multipart
    fields: {content: file, size: int, labels: {type: list<string>?, style: comma}, place: {fields: {x: double}, optional: true}}

routes:
  version: {route: GET /version, auth: none, returns: {fields: {major: int}}, example: {major: 3}}
  summary: {route: GET /summary, query: {days: int}, returns: {fields: {email: string, total: int}}}
  download: {route: "GET /files/{name}.{ext}", returns: data, example: AAEC}
