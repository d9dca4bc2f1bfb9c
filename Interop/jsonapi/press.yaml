# The app in press/, written by hand. Its names and types are those that the app's own OpenAPI document gives.
api: {name: Press, style: jsonapi, keys: kebab-case}
resources:
  Writer:
    fields: {name: string}
    hasMany:
      stories: {resource: Story, via: author}
  Tag:
    fields: {label: string}
  Story:
    fields:
      headline: {type: string, maxLength: 100}
      pageCount: {type: int64, min: 0}
      teaser: string?
      desk: {enum: [news, sport], optional: true}
    belongsTo:
      author: {resource: Writer, onDelete: cascade}
      copyEditor: Writer?
    hasMany:
      tags: {resource: Tag, keys: tagIDs}
    filters: [desk, author]
    sort: [headline, pageCount]
