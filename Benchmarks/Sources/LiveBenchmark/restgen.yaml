api: {name: Desk}
resources:
  Owner:
    fields: {name: string}
  Card:
    fields: {owner: Owner}
  Note:
    fields: {title: string, done: bool, rank: int}
    filters: [done]
    sort: [rank]
