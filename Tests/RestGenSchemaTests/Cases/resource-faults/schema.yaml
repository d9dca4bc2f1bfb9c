types:
  Shelf: {fields: {code: string}}
resources:
  Shelf: {fields: {code: string}}
  Settings: {key: none, actions: [get, list]}
  Ratio: {key: value, fields: {value: double}}
  Book: {key: isbm, fields: {isbn: string}}
  Member:
    hasMany:
      loans: Loan
      books: Book
      lent: {resource: Loan, via: lendr}
  Loan:
    fields: {borrowerID: string, notes: map<string>, pin: {type: int, writeOnly: true}, sort: int}
    belongsTo:
      borrower: Member
      lender: {resource: Member, onDelete: nullify}
      settings: Settings
      shelf: Shelf
    filters: [notes, pin, sort, shelfID]
    sort: [sort]
  Copy: {path: /copies/:id}
