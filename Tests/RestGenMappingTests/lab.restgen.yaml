api: {name: Lab, access: internal}

transformers:
  region: {wire: string, swift: Locale.Region}
  length: {wire: string, swift: Int}
  unwritten: {wire: string, swift: Int}
  yesNo: {map: {Y: true, N: false}}

types:
  Address: {fields: {street: string, city: string?}}
  Chain: {fields: {weight: int, next: Chain?}}
  Trail: {fields: {steps: list<int>, next: Trail?}}
  Tree: {oneOf: {left: Left, right: Right}}
  Left: {fields: {child: Tree?, left: bool}}
  Right: {fields: {child: Tree?, right: bool}}
  Figure: {oneOf: {disc: {fields: {radius: int}}}, tag: kind}
  Bag: {fields: {name: string, note: string?}, extra: int}
  Place: {fields: {region: {type: Locale.Region?, transform: region}}}
  Measured: {fields: {size: {type: int, transform: length}}}
  Unfinished: {fields: {size: {type: int, transform: unwritten}}}
  Overlap:
    fields:
      address: Address
      city: string?
      first: {type: int?, from: "scores[0]"}
      last: {type: int?, from: "scores[-1]"}
  Sieve:
    fields:
      times: {type: list<datetime>, transform: epochSeconds, lossy: true}
      link: {type: url?, lossy: true}
  Marker: {fields: {}}
  Stamped:
    fields:
      first: {enum: [only], closed: true}
      name: string
      marker: Marker
      flag: bool
      maybe: Marker?
      last: {enum: [only], closed: true}
  Sample:
    fields:
      text: string
      count: int
      ratio: double
      flag: bool
      note: string?
      tags: list<string>
      scores: map<int>

resources:
  Cook:
    fields:
      name: string
      nickname: string?
      rank: {type: int?, default: 3}
      city: {type: string?, from: home.city}
      joinedAt: {type: datetime?, readOnly: true}
      isActive: {type: bool, default: true, transform: yesNo}
      office: Address?
      motto: {type: string?, deprecated: Use nickname.}
      password: {type: string, writeOnly: true}
      invitation: {type: string?, only: create}
    recipes:
      legacy:
        name: user.full_name
        joinedAt: {from: "times[0]", transform: epochSeconds}
        nickname: null
        motto: saying
      older: {extends: legacy, city: town}
