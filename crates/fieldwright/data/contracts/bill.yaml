contract: bill
description: Whatever arrives as a bill, and whether it is one to pay.
extends: invoice
fields:
  document_type:
    type: enum
    values: [invoice, credit_note, payment_reminder, pro_forma, quote, order_confirmation, delivery_note, receipt]
    description: What the document calls itself
rules:
  # A reminder prints the number and the amount of its invoice, so booking it would pay that twice.
  - id: is-payable
    check: document_type in ["invoice", "credit_note", "receipt"]
    message: the document is no invoice, credit note or receipt
