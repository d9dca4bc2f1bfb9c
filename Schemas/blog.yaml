# yaml-language-server: $schema=restgen.schema.json
version: 1                       # the language's version; 1 when left out
api:
  name: Blog                     # BlogClient, BlogFixtures, BlogModels.swift ...
  baseURL: https://example.com/v1
  style: rails
  auth: bearer
  headers: {Accept-Language: en}
  error: Problem                 # the type of a non-2xx body
  pagination: {style: page, size: per_page}

transformers:
  europeanDay: {date: dd/MM/yyyy}
  yesNo: {map: {Y: true, N: false}}
  isoCountry: {wire: string, swift: Locale.Region}   # the user writes this one in Swift

types:
  Status: {enum: [draft, published]}
  Problem: {fields: {message: string, code: int?}}
  Image: {fields: {url: url}}
  Video: {fields: {url: url, seconds: int}}
  Attachment: {oneOf: {image: Image, video: Video}, tag: kind}

resources:
  Person:
    doc: Someone who writes posts.
    fields:
      name: {type: string, minLength: 1, example: Ada}
      city: {type: string?, from: address.city}
      password: {type: string, writeOnly: true}
      joinedAt: {type: datetime, readOnly: true}
    hasMany:
      posts: Post
    recipes:
      legacy:
        name: user.full_name
        joinedAt: {from: "times[0]", transform: epochSeconds}
    fixtures:
      - {id: 1, name: Ada, joined_at: 2024-01-02T03:04:05Z}

  Post:
    fields:
      title: string
      summary: string?
      status: {type: Status, default: draft}
      tags: {type: list<string>, default: []}
      attachment: Attachment?
    belongsTo:
      author: {resource: Person, onDelete: cascade, nested: true}
    filters: [status, authorID]
    sort: [title]
    routes:
      publish: {route: POST /posts/:id/publish, returns: Post}
    fixtures: 20

routes:
  logIn:
    route: POST /tokens
    auth: none
    body: {fields: {username: string, password: string}}
    returns: {fields: {token: string}}
