contract: product
fields:
  name: string
  price: decimal
  currency: string
  sku: string
  brand: string
  availability: {type: enum, values: [in_stock, out_of_stock]}
