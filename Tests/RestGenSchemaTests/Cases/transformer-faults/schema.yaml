api:
  imports: [MapKit, "Foundation; let x = 1"]
transformers:
  intBool: {map: {1: true}}
  weekYear: {date: YYYY-MM-dd}
  sneaky: {wire: string, swift: "Int = run()"}
  half: {wire: string}
  yesNo: {map: {Y: true, N: false}}
  region: {wire: string, swift: Locale.Region}
types:
  Holder:
    fields:
      quiet: {type: date, transform: weekYear}
      text: {type: string, transform: yesNo}
      order: {type: list<int>, transform: [intString, commaList]}
      required: {type: string, transform: emptyAsNull}
      bare: Locale.Region
      home: {transform: region, default: NO}
