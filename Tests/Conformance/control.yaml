# check_export.py spoils the export of each of these routes in another way.
routes:
  status: {route: GET /status, returns: int}
  type: {route: GET /type, returns: int}
  header: {route: GET /header, returns: int}
  body: {route: GET /body, returns: int}
