api: {name: Feed, auth: bearer}
types:
  Delta: {fields: {text: string}}
  Stop: {fields: {text: string?}}
  Part: {oneOf: {delta: Delta, stop: Stop}}
  Change: {fields: {gone: int?, post: Post?}}
resources:
  Post:
    fields: {title: string, note: string?}
routes:
  parts: {route: POST /parts, returns: stream<Part>}
  flood: {route: GET /flood, returns: stream<string>}
  quiet: {route: GET /quiet, returns: stream<int>}
  slow: {route: GET /slow, returns: stream<int>, timeout: 2}
  postEvents: {route: GET /post-events, returns: stream<Post>}
  changes: {route: GET /changes, returns: stream<Change>}
  state: {route: GET /state, returns: map<int>}
