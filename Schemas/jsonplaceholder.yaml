# yaml-language-server: $schema=restgen.schema.json
# JSONPlaceholder, the public fake API. Any json-server speaks the same way.
api:
  name: Placeholder
  baseURL: https://jsonplaceholder.typicode.com

types:
  Address:
    fields:
      street: string
      suite: string
      city: string
      zipcode: string
      latitude: {type: string, from: geo.lat, example: "-37.3159"}
      longitude: {type: string, from: geo.lng, example: "81.1496"}
  Company:
    fields:
      name: string
      catchPhrase: string
      bs: string

resources:
  User:
    fields:
      name: string
      username: {type: string, unique: true}
      email: string
      address: Address
      phone: string
      website: string
      company: Company
    hasMany: {posts: Post, albums: Album, todos: Todo}
    filters: [username, email]

  Post:
    fields:
      title: string
      body: string
    belongsTo:
      user: {resource: User, onDelete: cascade}
    hasMany: {comments: Comment}
    filters: [userID]

  Comment:
    fields:
      name: string
      email: string
      body: string
    belongsTo:
      post: {resource: Post, onDelete: cascade}
    filters: [postID, email]

  Album:
    fields:
      title: string
    belongsTo:
      user: {resource: User, onDelete: cascade}
    hasMany: {photos: Photo}
    filters: [userID]

  Photo:
    fields:
      title: string
      url: url
      thumbnailUrl: url
    belongsTo:
      album: {resource: Album, onDelete: cascade}
    filters: [albumID]

  Todo:
    fields:
      title: string
      completed: bool
    belongsTo:
      user: {resource: User, onDelete: cascade}
    filters: [userID, completed]
