# yaml-language-server: $schema=restgen.schema.json
# A scaffolded Rails app, whose `index` actions also filter and page. Interop/rails is such an app.
api:
  name: Rails
  prefix: Rails
  style: rails
  pagination: {style: link, size: per_page, total: {header: X-Total-Count}, pageSize: 2}

resources:
  Post:
    fields:
      title: {type: string, minLength: 1}
      body: string?
      published: bool?
      views: int?
      price: {type: decimal?, transform: decimalString}
      publishedOn: date?
      createdAt: {type: datetime, readOnly: true}
      updatedAt: {type: datetime, readOnly: true}
    hasMany:
      comments: Comment

  Comment:
    fields:
      body: {type: string, minLength: 1}
      createdAt: {type: datetime, readOnly: true}
      updatedAt: {type: datetime, readOnly: true}
    belongsTo:
      post: {resource: Post, onDelete: cascade}
    filters: [postID]
