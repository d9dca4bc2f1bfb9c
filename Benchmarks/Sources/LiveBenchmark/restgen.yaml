api: {name: Desk}
resources:
  Note:
    fields: {title: string, done: bool, rank: int}
    filters: [done]
    sort: [rank]
