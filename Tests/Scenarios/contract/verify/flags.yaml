# The only text that can be made up for a flag is the one that every flag has.
api: {name: Flags, auth: bearer}
resources:
  Flag:
    actions: [get, create, delete]
    fields: {state: {type: string, pattern: "^on$"}}
