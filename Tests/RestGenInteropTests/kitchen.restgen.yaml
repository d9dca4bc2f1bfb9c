api:
  name: Kitchen
  prefix: Kitchen
  style: rails
  include: include
  pagination: {style: link, size: per_page, total: {header: X-Total-Count}, pageSize: 2}

resources:
  Label:
    fields: {name: string}
    batch: {param: ids, style: brackets}
  Recipe:
    fields: {title: string}
    hasMany:
      labels: {resource: Label, keys: labelIDs}
      sides: {resource: Label, through: Pairing}
      steps: {resource: Step, attributes: true}
      remarks: Remark
  Step:
    fields: {text: {type: string, minLength: 1}}
    belongsTo: {recipe: {resource: Recipe, onDelete: cascade}}
    filters: [recipeID]
  Pairing:
    belongsTo: {recipe: {resource: Recipe, onDelete: cascade}, label: Label}
    filters: [recipeID]
  Remark:
    fields: {text: string}
    belongsTo: {subject: {resource: [Recipe, Label], onDelete: cascade}}
    filters: [subject]
