contract: schema
fields:
  invoice_number: string
  invoice_date: date
  due_date: date
  order_number: string
  customer_number: string
  currency: string
  subtotal: decimal
  tax: decimal
  total: decimal
  iban: string
