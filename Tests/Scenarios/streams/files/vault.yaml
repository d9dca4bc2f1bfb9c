api: {name: Vault, auth: bearer}
routes:
  download: {route: GET /files/:kind, returns: file}
  upload: {route: PUT /:place, body: file, encoding: raw, returns: map<string>}
  attach: {route: POST /:place, body: {fields: {note: string, video: file}}, encoding: multipart, returns: map<string>}
