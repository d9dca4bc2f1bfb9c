include: [parts/shelf.yaml, parts/broken.yaml, "https://example.com/more.yaml"]
types:
  Shelf: {fields: {book: DefinedInTheBrokenFile}}
