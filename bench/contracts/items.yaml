contract: items
fields:
  supplier: string
  invoice_number: string
  invoice_date: date
  due_date: date
  currency: string
  tax: decimal
  total: decimal
  iban: string
  line_items:
    type: list
    fields: {description: string, quantity: integer, unit_price: decimal, amount: decimal}
