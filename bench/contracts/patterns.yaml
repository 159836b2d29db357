# The peers' template and the bare loop take their regexes from this file.
contract: patterns
fields:
  invoice_number: {type: string, regex: 'Invoice number: +(\S+)'}
  invoice_date: {type: date, regex: 'Invoice date: +(\d{4}-\d{2}-\d{2})'}
  due_date: {type: date, regex: 'Due date: +(\d{4}-\d{2}-\d{2})'}
  order_number: {type: string, regex: 'Order number: +(\S+)'}
  customer_number: {type: string, regex: 'Customer number: +(\S+)'}
  currency: {type: string, regex: 'Currency: +([A-Z]{3})'}
  subtotal: {type: decimal, regex: 'Subtotal: +([\d,]+\.\d{2})'}
  tax: {type: decimal, regex: 'Tax: +([\d,]+\.\d{2})'}
  total: {type: decimal, regex: 'Total: +([\d,]+\.\d{2})'}
  iban: {type: string, regex: 'IBAN: +([A-Z0-9]+)'}
