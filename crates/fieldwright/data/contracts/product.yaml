contract: product
description: The product that a shop's page offers.
fields:
  name: {type: string, description: Name of the product}
  price: {type: decimal, min: 0, description: Current selling price}
  currency: {type: string, required: false, description: ISO 4217 code of the price's currency}
  sku: {type: string, required: false, description: The shop's identifier for the product}
  brand: {type: string, required: false, description: Brand of the product}
  gtin: {type: string, required: false, description: Barcode number (EAN or UPC)}
  availability:
    type: enum
    values: [in_stock, out_of_stock, pre_order, back_order]
    required: false
    description: Whether the product can be bought now
