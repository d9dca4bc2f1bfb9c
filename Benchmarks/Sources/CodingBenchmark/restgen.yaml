api: {name: Bench, keys: snake_case, access: internal}
types:
  Order:
    fields:
      id: int
      reference: string
      customerName: string
      email: string
      note: string?
      total: double
      quantity: int
      isPaid: bool
      createdAt: datetime
      tags: list<string>
      address: {fields: {street: string, city: string, postcode: string}}
  Comment:
    fields: {id: int, postID: {type: int, from: postId}, name: string, email: string, body: string}
  Photo:
    fields: {id: int, albumID: {type: int, from: albumId}, title: string, url: string, thumbnail: {type: string, from: thumbnailUrl}}
  Placeholder:
    fields: {comments: list<Comment>, photos: list<Photo>}
  Account:
    fields: {id: int, login: string, avatarURL: url, siteAdmin: bool}
  Issue:
    fields:
      id: int
      number: int
      title: string
      body: string?
      state: {enum: [open, closed]}
      user: Account
      assignees: list<Account>
      locked: bool
      comments: int
      htmlURL: url
      createdAt: datetime
      updatedAt: datetime
      closedAt: datetime?
