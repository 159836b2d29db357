contract: invoice
description: An invoice or a credit note, in any layout.
fields:
  invoice_number: {type: string, description: Number that identifies the invoice}
  issue_date: {type: date, description: Date the invoice was issued}
  due_date: {type: date, required: false, description: Date payment is due}
  purchase_order: {type: string, required: false, description: The buyer's order number}
  seller_name: {type: string, description: Name of the business that issued the invoice}
  seller_vat_id: {type: string, required: false, description: VAT number of the seller}
  buyer_name: {type: string, required: false, description: Name of whoever is billed}
  iban: {type: string, required: false, description: IBAN of the seller's bank account}
  currency: {type: string, required: false, description: ISO 4217 currency code}
  net_total: {type: decimal, required: false, description: Total before tax}
  tax_total: {type: decimal, required: false, description: Total VAT or sales tax}
  total: {type: decimal, description: Grand total including tax}
  line_items:
    type: list
    required: false
    description: Products or services billed
    fields:
      description: {type: string, description: Name of the product or service}
      quantity: {type: decimal, required: false, description: Quantity billed}
      unit_price: {type: decimal, required: false, description: Price of one unit}
      amount: {type: decimal, description: Total for the line}
rules:
  # A warning, because shipping and discounts may stand between the net total and the total.
  - id: totals-add-up
    check: net_total + tax_total == total
    severity: warning
    message: the net total and the tax do not add up to the total
