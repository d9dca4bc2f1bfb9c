types:
  Tree: {oneOf: {leaf: int, pair: {fields: {left: Tree, right: Tree?}}}}
resources:
  Pet:
    actions: [list, create]
    fields:
      name: {type: string, unique: true, minLength: 2, maxLength: 9, pattern: "^[a-z]+$", example: rex}
      age: {type: int, min: 0, max: 30, default: 1}
      price: {type: decimal?, min: 0.5, max: 10}
      weight: {type: double, min: -1, max: 1}
      tags: {type: list<uuid>, minLength: 1}
      tree: Tree
    extra: json
    fixtures: 2
