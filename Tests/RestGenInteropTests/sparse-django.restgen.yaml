# The Django app with updates by PUT, nothing of pages, and no `title`, which its PUT requires.
api: {name: SparseDjango, prefix: SparseDjango, style: django, pagination: none, envelope: {many: results}}
resources:
  Post:
    fields: {body: string, publishedOn: date?}
    actions: [list, get, update]
    update: PUT
