types:
  Person:
    fields: {name: string, age: int?}
    recipes:
      standard: {name: n}
      dropped: {name: null, age: null}
      misspelt: {nmae: n}
      lost: {extends: droped}
      first: {extends: second}
      second: {extends: first}
      shared: {age: name}
      mistyped: {age: {transform: intBool}}
