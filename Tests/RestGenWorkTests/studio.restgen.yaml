api: {name: Studio, baseURL: https://studio.example, auth: bearer}

resources:
  Person:
    fields:
      name: {type: string, minLength: 1}
      password: {type: string?, writeOnly: true}
    belongsTo: {mentor: Person?}
    fixtures: [{id: 1, name: Ada, mentorId: null}]
  Post:
    fields:
      title: {type: string, minLength: 1}
      summary: string?
      done: {type: bool, default: false}
    belongsTo:
      author: {resource: Person, onDelete: restrict}
    filters: [done]
    sort: [title]
    pagination: {style: page, size: perPage, pageSize: 2}
  Comment:
    fields: {body: {type: string, minLength: 1}}
    belongsTo:
      post: {resource: Post, onDelete: restrict}
      author: {resource: Person, optional: true}
  Album:
    fields: {name: string}
  Photo:
    fields: {name: {type: string, minLength: 1}}
    belongsTo: {album: {resource: Album, onDelete: cascade}}
  Print:
    fields: {size: int}
    belongsTo: {photo: {resource: Photo, onDelete: restrict}}
  Camera:
    key: code
    fields: {code: string, name: string?}
  Lens:
    path: /lenses
    fields: {name: string}
    belongsTo: {camera: Camera}
  Ticket:
    path: /projects/:project/tickets
    fields: {subject: string}
  Event:
    actions: [list, create]
    fields: {name: string}
