api: {name: Radio, prefix: Radio, baseURL: "http://radio.invalid"}
types:
  Tick: {fields: {n: int}}
  Question: {fields: {text: string, stream: bool?}}
  Recording: {fields: {sound: file, stream: bool?}}
  Change: {oneOf: {added: Tick, removed: Tick, word: string}}
resources:
  Show:
    envelope: {one: show}
    fields: {id: int, title: string}
    recipes:
      short: {title: t}
    fixtures: 1
    routes:
      watch: {route: GET /shows/:id/watch, returns: stream<Show>}
      peek: {route: GET /shows/:id/peek, returns: stream<Show>, recipe: short, envelope: {one: data}}
routes:
  ticks: {route: GET /ticks, returns: stream<Tick>, example: [{n: 1}, {n: 2}]}
  lines: {route: GET /lines, returns: stream<Tick>, headers: {Accept: application/jsonl}}
  words: {route: GET /words, returns: stream<string>}
  changes: {route: GET /changes, returns: stream<Change>, example: [{n: 1}, hello]}
  askStream: {route: POST /ask, body: Question, returns: stream<int>, streamFlag: stream, example: [1, 2]}
  ask: {route: POST /ask, body: Question, returns: int, example: 3}
  hear: {route: POST /hear, body: Recording, returns: int, example: 3}
  hearStream: {route: POST /hear, body: Recording, returns: stream<int>, streamFlag: stream, example: [1, 2]}
  sum: {route: GET /sum, query: {live: bool?}, returns: int, example: 3}
  sumStream: {route: GET /sum, query: {live: bool?}, returns: stream<int>, streamFlag: live, example: [1, 2]}
  count: {route: GET /count/:a, returns: int, example: 3}
  countStream: {route: GET /count/:b, params: {b: int}, returns: stream<int>, example: [1, 2]}
  download: {route: GET /file, returns: file, example: MDEyMzQ1Njc4OQ==}
  upload: {route: PUT /file, body: file, returns: int}
