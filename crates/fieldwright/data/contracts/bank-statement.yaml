contract: bank-statement
description: A statement of a bank account, in any layout.
fields:
  account_number: {type: string, required: false, description: Number of the account}
  iban: {type: string, required: false, description: IBAN of the account}
  currency: {type: string, required: false, description: ISO 4217 currency code}
  period_start: {type: date, required: false, description: First day of the statement period}
  period_end: {type: date, required: false, description: Last day of the statement period}
  opening_balance: {type: decimal, required: false, description: Balance before the first transaction}
  closing_balance: {type: decimal, required: false, description: Balance after the last transaction}
  transactions:
    type: list
    description: Every transaction, without the balances
    fields:
      date: {type: date, description: Date of the booking}
      description: {type: string, required: false, description: Text of the booking}
      amount: {type: decimal, description: "Amount booked, negative for money going out"}
      balance: {type: decimal, required: false, description: Balance after the booking}
rules:
  - id: balances-add-up
    check: opening_balance + sum(transactions.amount) == closing_balance
    message: the opening balance and the transactions do not add up to the closing balance
