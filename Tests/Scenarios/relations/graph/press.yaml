api: {name: Press, keys: snake_case, nested: false, include: with}
types:
  Hit: {oneOf: {person: Person, text: string}}
  Results: {fields: {hits: map<list<Hit>>}}
resources:
  Team:
    fields: {name: string}
  Person:
    fields: {name: string, bio: string?, team: Team?, best: {type: Person?, readOnly: true}}
    batch: ids
  Tag:
    fields: {name: string}
    batch: {param: id, style: repeat}
  Follow:
    belongsTo: {person: Person, post: Post}
    filters: [postID]
  Post:
    envelope: {many: posts}
    fields: {title: string, editor: {type: Person?, readOnly: true}}
    belongsTo:
      author: Person
      reviewer: {resource: Person?, include: {param: expand, as: reviewer_id, at: reviewer_id}}
    hasMany:
      tags: {resource: Tag, keys: tagIDs, include: {beside: tags}}
      followers: {resource: Person, through: Follow}
      notes: Note
  Note:
    fields: {text: string}
    belongsTo:
      subject: {resource: [Post, Person]}
    filters: [subject]
routes:
  search: {route: GET /search, returns: Results}
