api: {name: Desk}
resources:
  Folder:
    fields: {name: string}
    hasMany: {notes: Note}
    fixtures: 3
  Note:
    fields:
      title: {type: string, unique: true}
      text: string
      done: bool
      rank: int
    belongsTo: {folder: Folder}
    filters: [done]
    sort: [rank]
    pagination: {style: page, size: size}
    routes:
      feed:
        route: GET /notes/feed
        returns: list<Note>
        pagination: {style: cursor, size: size, next: {header: X-Next}}
    fixtures: 10
