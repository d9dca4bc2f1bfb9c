api: {style: rails}
resources:
  Author:
    fields:
      fullName: {type: string, unique: true, maxLength: 5}
      born: {type: int?, transform: intString}
    fixtures:
      - {id: 1, full_name: Ada}
      - {id: 1, full_name: Ada}
      - {id: 2, fullName: Bo}
      - {id: 3, full_name: Charlotte}
      - {id: 4, full_name: Di, born: early}
      - {id: 5}
  Shelf:
    fixtures: [{id: 1}]
  Book:
    fields: {title: string}
    belongsTo: {shelf: Shelf}
    fixtures: data/books.json
  Reader: {fixtures: -1}
  Visit: {fixtures: data/visits.yaml}
