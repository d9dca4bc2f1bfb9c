# The Rails app as a newcomer might describe it: some of the fields, only a PUT, and nothing of pages.
api: {name: SparseRails, prefix: SparseRails, style: rails}
resources:
  Post:
    fields: {title: string, body: string?}
    actions: [list, get, replace]
