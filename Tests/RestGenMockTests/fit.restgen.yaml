api: {name: Fit, prefix: Fit}
types:
  Coat: {enum: [tabby, black]}
  Breed: {enum: [collie, black]}
  Scalars:
    fields: {s: string?, b: bool?, i: int?, d: double?, m: decimal?, t: datetime?, day: date?, u: uuid?, bytes: data?}
  Coded:
    fields:
      token: {type: data, transform: base64url, default: "-_8"}
      at: {type: datetime?, transform: epochSeconds}
      ids: {type: list<int>?, transform: [commaList, intString]}
      price: {type: decimal?, transform: decimalString}
      link: {type: uuid?, transform: emptyAsNull}
  Record:
    fields:
      id: {type: int, readOnly: true}
      name: {type: string, maxLength: 12}
      city: {type: string?, from: address.city}
      coat: Coat
      size: {enum: [1, 2], closed: true, default: 1}
      counts: {type: list<int>, lossy: true, default: []}
      byName: map<bool>?
  Point: {fields: {x: int}}
  Spot: {fields: {x: int, y: int?}}
  Near: {fields: {at: Point}}
  Far: {fields: {at: Spot}}
  Cat: {fields: {kind: Coat}}
  Dog: {fields: {kind: Breed}}
  Word: {oneOf: {amount: decimal, time: datetime, flag: bool, text: string, many: list<int>}}
  Place: {oneOf: {point: Point, spot: Spot, near: Near, far: Far}}
  Pet: {oneOf: {cat: Cat, dog: Dog}}
  Tagged: {oneOf: {point: Point, cat: Cat, count: int}, tag: type}
routes:
  putScalars: {route: POST /Scalars, body: Scalars}
  putCoded: {route: POST /Coded, body: Coded}
  putRecord: {route: POST /Record, body: Record}
  putWord: {route: POST /Word, body: Word}
  putPlace: {route: POST /Place, body: Place}
  putPet: {route: POST /Pet, body: Pet}
  putTagged: {route: POST /Tagged, body: Tagged}
