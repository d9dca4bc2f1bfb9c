api: {name: Depot, keys: snake_case, access: internal}
types:
  Tick: {fields: {number: int, symbol: string, price: double, at: datetime}}
routes:
  download: {route: GET /big, returns: file}
  upload: {route: PUT /copy, body: file, encoding: raw}
  list: {route: GET /ticks.json, returns: list<Tick>}
  stream: {route: GET /:name, returns: stream<Tick>}
