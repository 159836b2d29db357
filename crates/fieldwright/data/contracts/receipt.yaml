contract: receipt
description: A till receipt.
fields:
  merchant: {type: string, description: Name of the business that issued the receipt}
  address: {type: string, required: false, description: Postal address of the business}
  date: {type: date, description: Date of the purchase}
  receipt_number: {type: string, required: false, description: Number that identifies the receipt}
  currency: {type: string, required: false, description: ISO 4217 currency code}
  tax: {type: decimal, required: false, description: Total VAT or sales tax}
  total: {type: decimal, description: Total amount paid}
