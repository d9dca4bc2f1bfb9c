api: {name: Field, prefix: Field, baseURL: https://field.example, auth: bearer, nested: false}

resources:
  Site:
    fields:
      tag: {type: string, minLength: 1}
      a: {type: string, default: ""}
      b: {type: string, default: ""}
      madeAt: {type: datetime, readOnly: true}
    sort: [tag]
  Visit:
    idempotency: {header: Idempotency-Key, lifetime: 3600}
    fields: {tag: string, a: {type: string, default: ""}, b: {type: string, default: ""}}
    belongsTo: {site: {resource: Site?, onDelete: nullify, nested: true}}
    filters: [a, siteID]
    sort: [tag]
  Probe:
    key: tag
    update: PUT
    fields: {tag: string, a: {type: string, default: ""}, b: {type: string, default: ""}}
  Scan:
    encoding: multipart
    fields: {name: string, image: {type: file, writeOnly: true}}
  Task:
    path: /sites/:site/tasks
    fields: {title: string, due: datetime?}
