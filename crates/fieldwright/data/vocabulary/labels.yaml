# Words that stand in or around labels of any kind.
lists:
  # Change nothing in a label.
  neutral_words:
    en: the, of, for, this, your, our, my, in, on, at, is, as, are, was, to be, all, s, only, please, see, plus, add, includes, included, of which
    de: der, die, das, des, dem, den, ihre, ihr, unsere, unser, im, am, aus, auf, für, zum, beträgt, ist, lautet, zuzüglich, davon, enthaltene, darin, gesetzliche, gesetzl
    fr: le, la, les, de, du, des, votre, notre, vos, en, au, est, dont
    es: el, los, del, su, es
    it: il, lo, della, dello, di, vostro, nostro, vs
    nl: het, van, uw, onze, op, te, over, waarvan
    pt: do, da, dos, em, seu, sua
  # Say whose VAT number or address follows.
  buyers_words: your, ihre, ihr, votre, vos, su, vostra, vostro, uw, seu, sua, vosso
  sellers_words: our, my, unsere, unser, notre, nos, nuestro, nuestra, nostra, nostro, onze, ons, nosso
  # The last word of a label says what kind of value follows. It may join any label of that kind.
  amount_heads: >-
    amount, amt, total, totals, sum, value, cost, sales, payable, charged, billed, billing, betrag, summe, gesamt,
    montant, somme, importe, monto, importo, totale, bedrag, totaal, valor, montante
  date_heads: date, dates, day, time, dt, datum, fecha, data, dia
  identifier_heads: >-
    number, no, nr, num, nbr, #, id, code, ref, reference, reg, registration, nummer, numéro, número, n, código, codice
  name_heads: name, company, nom, nombre, nome, naam, firma, raison sociale, razón social, ragione sociale
  other_heads: >-
    type, status, month, year, week, terms, method, category, class, group, office, region, department, contact, person,
    title, details, info, information, summary, points, count, page, rate, version, mode, cycle, level, limit, frequency,
    comments, notes, remarks, seite, pagina, página, typ, tipo, art
  # What a document calls itself.
  document_words:
    en: invoice, tax invoice, inv, receipt, bill, statement, credit note, document, doc, transaction, purchase, sale
    other: rechnung, beleg, quittung, gutschrift, facture, reçu, avoir, factura, recibo, fattura, ricevuta, factuur, fatura
  document_endings: rechnung, gutschrift, factuur
  with_tax_words: >-
    incl, inclusive, including, inc, with, after, inkl, inklusive, einschl, mit, ttc, tvac, con, incluido, inclusa,
    inclusief, com, brutto, gross, gst incl, gst inclusive, gst included, vat incl, vat inclusive, vat included, tax included,
    tva incluse, tva comprise, iva incluido, iva inclusa, iva incluído
  without_tax_words: >-
    excl, exclusive, excluding, exc, ex, without, before, pre, exkl, exklusive, ohne, zzgl, vor, ht, htva, hors, sin,
    senza, esclusa, exclusief, sem, netto, net, gst excl, vat excl, vat excluded, iva esclusa
  # A word and its short forms. A leading `-` marks the end of a compound.
  abbreviations:
    en: >-
      number=no, number=nr, number=num, number=nbr, number=#, number=id, amount=amt, quantity=qty, invoice=inv,
      account=acct, account=acc, reference=ref, description=desc, registration=reg, document=doc, order=ord,
      receipt=rcpt, balance=bal, customer=cust, telephone=tel, adjustment=adj, charge=chg, charge=chrg, service=svc, discount=disc, total=ttl, total=tot
    other: -nummer=nr, -nummer=no, numéro=n, numéro=no, numéro=num, número=n, número=no, número=num, numero=n, numero=nr, numero=num
  # Labels of values that no concept names. Knowing them keeps them from being taken for values.
  other_labels:
    en: >-
      attention, attn, cashier, salesperson, sales rep, server, operator, terminal, table, page, signature, subject,
      product, brand, project, account manager, prepared by, approved by, printed, print date, last modified, created by
    other: ansprechpartner, bearbeiter, betreff, objet, asunto, oggetto, onderwerp, assunto, geschäftsführer, vorstand
