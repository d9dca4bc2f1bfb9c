api: {name: Mail, prefix: Mail, baseURL: https://mail.example.com, auth: bearer}

resources:
  User:
    fields:
      address: string
