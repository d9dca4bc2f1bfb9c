api: {name: Desk, pagination: {style: page, size: per_page}}

resources:
  Folder:
    fields: {name: string}
    hasMany: {notes: Note}
    fixtures: [{id: 1, name: Home}, {id: 2, name: Work}]
  Note:
    fields:
      title: {type: string, minLength: 1}
      text: string?
      done: {type: bool, default: false}
      rank: {type: int, default: 0}
      tags: {type: list<string>, default: []}
    belongsTo:
      folder: Folder?
    filters: [done, tags]
    sort: [title, rank]
    query: {search: string}
    routes:
      archive: {route: POST /notes/:id/archive, returns: Note}
      recent: {route: GET /notes/recent, returns: list<Note>}
    fixtures:
      - {id: 1, title: A, text: first, rank: 30, folderId: 1}
      - {id: 2, title: M, rank: 10, folderId: 1}
      - {id: 3, title: X, rank: 20, done: true}
  Ticket:
    path: /projects/:project/tickets
    fields: {subject: string}
  Preference:
    key: none
    fields: {theme: {type: string, default: light}}

routes:
  version: {route: GET /version, returns: {fields: {major: int}}, example: {major: 3}}
