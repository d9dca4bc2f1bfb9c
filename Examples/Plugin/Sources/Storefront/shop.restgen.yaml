# Both APIs of this target have a User, so each has a prefix.
api: {name: Shop, prefix: Shop, baseURL: https://shop.example.com, style: rails}
include: [parts/product.yaml]

resources:
  User:
    fields:
      fullName: string
