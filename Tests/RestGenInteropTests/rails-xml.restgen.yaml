api:
  name: RailsXML
  prefix: RailsXML
  style: rails
  encoding: xml
  pagination: {style: link, size: per_page, total: {header: X-Total-Count}, pageSize: 2}

resources:
  Note:
    fields:
      title: {type: string, minLength: 1}
      code: string?
      pinned: bool?
      viewCount: {type: int?, min: 0}
      price: {type: decimal?, transform: decimalString}
      dueOn: date?
      tags: {type: list<string>, default: []}
      createdAt: {type: datetime, readOnly: true}
