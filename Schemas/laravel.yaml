# yaml-language-server: $schema=restgen.schema.json
# A Laravel app with API resources, numbered and cursor pages, and an upload. Interop/laravel is such an app.
api:
  name: Laravel
  prefix: Laravel
  style: laravel

types:
  Link:
    fields:
      label: {type: string, maxLength: 5}
      href: string

resources:
  Post:
    fields:
      title: {type: string, maxLength: 20}
      isDraft: bool
      tags: list<string>?
      links: list<Link>?
      cover: {type: file?, writeOnly: true}
      coverSize: {type: int?, readOnly: true}
      createdAt: {type: datetime, readOnly: true}
    filters: [isDraft]
    query: {ids: list<int>}

  Comment:
    fields: {body: string}
    belongsTo:
      post: {resource: Post, onDelete: cascade}
    actions: [list, create]
    pagination: cursor
