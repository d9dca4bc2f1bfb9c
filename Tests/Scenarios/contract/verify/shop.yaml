api: {name: Shop, baseURL: "https://never.example", auth: bearer, nested: false}
resources:
  Maker:
    fields: {name: string}
  Item:
    update: PUT
    merges: true
    fields: {name: string, note: string?, stock: int}
    belongsTo: {maker: Maker}
    filters: [stock]
    sort: [stock]
    pagination: {style: offset, size: limit}
