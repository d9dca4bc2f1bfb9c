api: {baseURL: "https://api.example/v1", error: Problem, fieldErrors: {at: errors, field: name, message: text}}
transformers:
  day: {date: dd/MM/yyyy}
  yesNo: {map: {Y: true, N: false}}
types:
  Problem: {fields: {message: string, code: int?}}
  Visa:
    fields: {issued: {type: date, transform: day}, good: {type: bool?, transform: yesNo}}
    recipes: {old: {issued: a.b, good: null}}
routes:
  apply: {route: POST /visas/:id, params: {id: int}, body: Visa, returns: Visa, recipe: old, status: 201}
  feed: {route: GET /feed, returns: list<Visa>, pagination: {style: cursor, next: next}, envelope: {many: data}}
  file: {route: "GET /f/{name}.{ext}", query: {n: {type: list<int>?, style: comma}}, returns: file, auth: bearer}
