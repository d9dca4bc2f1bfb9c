api: {name: Shop, keys: snake_case, access: internal}
resources:
  Order:
    fields: {reference: string, email: string, note: string?, total: double, createdAt: datetime, tags: list<string>}
    actions: [list]
    envelope: {many: data}
    pagination: {style: cursor, cursor: after, next: meta.next, total: meta.total}
