api: {name: Home, access: internal, idempotency: {header: Idempotency-Key, lifetime: 86400}}
resources:
  Chore:
    fields:
      title: {type: string, minLength: 1}
      done: {type: bool, default: false}
    filters: [done]
    sort: [title]
    fixtures:
      - {id: 1, title: Water the plants}
      - {id: 2, title: Buy milk}
      - {id: 3, title: Post the letter, done: true}
