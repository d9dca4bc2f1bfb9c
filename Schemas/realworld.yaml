# yaml-language-server: $schema=restgen.schema.json
# Conduit, the blogging API that every RealWorld back end implements. Pass your server's URL to the client.
api:
  name: Conduit
  auth: {header: Authorization, prefix: "Token "}
  update: PUT
  envelope: {request: "{singular}", one: "{singular}", many: "{plural}"}
  error: {fields: {errors: map<list<string>>}}

resources:
  User:
    doc: The person who is logged in.
    key: none
    fields:
      email: {type: string, example: ada@example.com}
      username: {type: string, example: ada}
      password: {type: string, writeOnly: true}
      bio: {type: string?, only: update}
      image: {type: string?, only: update}
      token: {type: string, readOnly: true}
    routes:
      create: {route: POST /users, auth: none, doc: Registers a new user.}
      logIn:
        route: POST /users/login
        auth: none
        body: {fields: {email: string, password: string}}
        returns: User

  Profile:
    doc: A user as others see them.
    key: username
    actions: [get]
    fields:
      username: string
      bio: string?
      image: string?
      following: bool
    routes:
      get: {auth: optional}
      follow: {route: POST /profiles/:username/follow, returns: Profile}
      unfollow: {route: DELETE /profiles/:username/follow, returns: Profile}

  Article:
    key: slug
    pagination: {style: offset, size: limit, total: articlesCount, pageSize: 20}
    fields:
      slug: {type: string, readOnly: true}
      title: {type: string, minLength: 1}
      description: string
      body: {type: string?, doc: Lists leave it out.}
      tagList: {type: list<string>, default: []}
      author: {type: Profile, readOnly: true}
      favorited: {type: bool, readOnly: true}
      favoritesCount: {type: int, readOnly: true}
      createdAt: {type: datetime, readOnly: true}
      updatedAt: {type: datetime, readOnly: true}
    query:
      tag: string?
      author: string?
      favoritedBy: {type: string?, from: favorited}
    routes:
      list: {auth: optional}
      get: {auth: optional}
      feed:
        doc: The newest articles of those whom the user follows.
        route: GET /articles/feed
        returns: list<Article>
      favorite: {route: POST /articles/:slug/favorite, returns: Article}
      unfavorite: {route: DELETE /articles/:slug/favorite, returns: Article}

  Comment:
    path: /articles/:slug/comments
    actions: [list, create, delete]
    fields:
      body: {type: string, minLength: 1}
      author: {type: Profile, readOnly: true}
      createdAt: {type: datetime, readOnly: true}
      updatedAt: {type: datetime, readOnly: true}
    routes:
      list: {auth: optional}

routes:
  tags:
    route: GET /tags
    auth: none
    returns: list<string>
    envelope: {many: tags}
