x-list: &list [1]
types:
  Holder:
    fields:
      <<: *list
      lost: *lits
      tagged: !custom int
      [a]: int
