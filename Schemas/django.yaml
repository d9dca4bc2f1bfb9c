# yaml-language-server: $schema=restgen.schema.json
# A Django REST Framework app with numbered and cursor pages. Interop/django is such an app.
api:
  name: Django
  prefix: Django
  style: django
  error: Problem

types:
  Status: {enum: [draft, published]}
  Problem: {fields: {detail: string}}

resources:
  Post:
    fields:
      title: {type: string, minLength: 1, maxLength: 200}
      body: {type: string, default: ""}
      status: {type: Status, default: draft}
      price: {type: decimal?, transform: decimalString}
      publishedOn: date?
      createdAt: {type: datetime, readOnly: true}
    hasMany:
      comments: Comment
    filters: [status]
    sort: [title]
    pagination: {size: page_size, pageSize: 2}

  Comment:
    fields:
      id: {type: uuid, readOnly: true}
      body: {type: string, minLength: 1}
      createdAt: {type: datetime, readOnly: true}
    belongsTo:
      post: {resource: Post, onDelete: cascade}
    filters: [postID]
    pagination: {style: cursor, cursor: cursor, next: next, pageSize: 2}
