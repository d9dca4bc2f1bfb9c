api: {name: Mail, prefix: Mail, access: internal, style: django}
resources:
  User:
    fields:
      address: {type: string, swiftName: email}
      role: {enum: [reader, admin]}
      folders: [{fields: {name: string}}]
  Task:
    swiftName: Chore
    fields: {done: bool}
    belongsTo: {user: User}
    routes:
      list: {auth: none}
