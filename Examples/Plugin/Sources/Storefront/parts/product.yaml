resources:
  Product:
    fields:
      title: string
      price: decimal
