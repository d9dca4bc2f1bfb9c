api: {style: rails, pagination: {style: offset, total: meta.total, pageSize: 2}, envelope: {many: "{plural}"}}
resources:
  Person:
    actions: [list, delete]
    key: code
    fields: {code: string, born: {type: date, from: "dates[0]"}}
    hasMany: {posts: Post}
    fixtures: [{code: "1", dates: [2024-02-29]}]
  Post:
    actions: [list, update]
    path: /sites/:site/posts
    fields: {state: {enum: {draft: 1, live: 2}, closed: true}}
    belongsTo: {author: {resource: Person, onDelete: cascade, nested: true}}
    filters: [state]
    sort: {by: [state], direction: order}
    fixtures: 2
