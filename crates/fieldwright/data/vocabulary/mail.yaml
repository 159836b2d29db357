# What a mail's headers state. The keys of a concept are explained in web.yaml.
concepts:
  sender_name:
    types: [string]
    shape: party
    names: sender, from name, sent by
    usual: sender, from
    keys: from.name
  sender_email:
    types: [string]
    shape: email
    names: from email, from email address, sender email address, sender mail
    usual: sender, from
    keys: from.address
  recipient_email:
    types: [string]
    shape: email
    names: to email, to email address, recipient email address
    usual: recipient, to
    keys: to.address
  sent_date:
    types: [date, datetime]
    names: sent, sent at, sent on, date sent, sent time, email date, mail date, message date
    usual: sent, date
    keys: sent.date
