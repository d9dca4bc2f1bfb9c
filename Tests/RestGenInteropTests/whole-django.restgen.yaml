# The Django app with `replace` as its only write.
api: {name: WholeDjango, prefix: WholeDjango, style: django}
resources:
  Post:
    fields: {title: string, publishedOn: date?}
    actions: [get, replace]
