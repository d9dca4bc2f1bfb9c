api:
  name: DjangoXML
  prefix: DjangoXML
  style: django
  encoding: xml
  error: {fields: {detail: string}}

resources:
  Note:
    update: PUT
    pagination: {size: page_size, pageSize: 2}
    fields:
      title: {type: string, maxLength: 20}
      code: {type: string, onDraft: optional, serverDefault: "007"}
      pinned: {type: bool, default: false}
      viewCount: int?
      price: {type: decimal?, transform: decimalString}
      dueOn: date?
      tags: {type: list<string>, onDraft: optional, serverDefault: []}
