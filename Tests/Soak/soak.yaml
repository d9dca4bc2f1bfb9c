resources:
  Folder:
    fields: {text: string?}
    hasMany: {notes: Note}
  Note:
    fields:
      name: {type: string, unique: true}
      text: string
    belongsTo:
      folder: {resource: Folder, onDelete: cascade}
