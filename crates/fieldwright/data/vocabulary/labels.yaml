# Words that stand in or around labels of any kind.
lists:
  # Change nothing in a label.
  neutral_words:
    en: the, of, for, this, your, our, my, in, on, at, is, as, are, was, to be, all, s, only, please, see, plus, add, includes, included, of which, this month, this period, this quarter
    de: der, die, das, des, dem, den, ihre, ihr, unsere, unser, im, am, aus, auf, für, zum, beträgt, ist, lautet, zuzüglich, zzgl, meine, mein, davon, enthaltene, darin, gesetzliche, gesetzl
    fr: le, la, les, à, de, du, des, votre, notre, vos, en, au, dont, en sus, sur
    es: el, sobre, los, del, su, es
    it: il, lo, della, dello, di, vostro, nostro, vs
    nl: het, van, uw, onze, op, te, over, waarvan
    pt: do, da, dos, em, seu, sua
  # Say whose VAT number or address follows.
  buyers_words: your, ihre, ihr, votre, vos, su, vostra, vostro, uw, seu, sua, vosso
  sellers_words: our, my, meine, unsere, unser, notre, nos, nuestro, nuestra, nostra, nostro, onze, ons, nosso
  # The last word of a label says what kind of value follows. It may join any label of that kind.
  amount_heads: >-
    amount, amt, total, totals, sum, value, cost, price, fees, charges, sales, payable, charged, billed, billing, betrag, summe, gesamt,
    montant, somme, importe, monto, importo, totale, bedrag, totaal, valor, montante
  date_heads: date, dates, day, time, dt, datum, fecha, data, dia, dato
  identifier_heads: >-
    number, no, nr, num, nbr, #, id, identifier, code, ref, reference, reg, registration, nummer, numéro, número, n, código, codice
  name_heads: name, company, nom, nombre, nome, naam, firma, firmenname, denominazione, raison sociale, razón social, razão social, ragione sociale
  other_heads: >-
    type, status, month, year, week, terms, method, category, class, group, office, region, department, contact, person,
    title, summary, points, count, page, rate, version, mode, cycle, level, limit, frequency,
    comments, notes, remarks, seite, pagina, página, typ, tipo, art
  block_words: details, info, information, informationen, daten, angaben, coordonnées, informations, datos, dati, gegevens, dados
  # "Please pay by 3 May": a word for paying, and later in the sentence one for a deadline.
  payment_words:
    en: pay, payment, payable, paid, remit, settle, transfer, due
    de: zahlen, zahlung, zahlbar, überweisen, überweisung, begleichen, fällig, betrag, rechnungsbetrag
    other: >-
      payer, paiement, règlement, régler, virement, pagar, pago, abonar, ingreso, pagare, pagamento, saldare, betalen, betaling,
      overmaken, over te maken, voldoen, bedrag
  deadline_words:
    en: by, due on, up to, until, before, no later than, not later than, on or before
    de: bis, bis zum, bis spätestens, spätestens am, spätestens zum, spätestens bis
    other: jusqu'au, avant le, au plus tard le, antes del, antes de, hasta el, entro, entro il, voor, uiterlijk, uiterlijk op, até, até ao dia
  # Join a document's title to its date: "Rechnung Nr. 5 vom 3. Mai".
  title_date_words: vom, du, del, le, den, van
  # Stand before a page's number. Lower case, without accents.
  page_words: page, pg, sheet, seite, blatt, pagina, pag, blad, bladzijde, folha, hoja
  choice_words: or, oder, ou, o, of, oppure, sonst
  # What a document calls itself.
  document_words:
    en: invoice, tax invoice, inv, receipt, bill, statement, credit note, credit memo, document, doc, contract, agreement, transaction, purchase, sale
    other: rechnung, beleg, quittung, gutschrift, facture, reçu, avoir, factura, recibo, fattura, ricevuta, factuur, fatura, faktura, honorarnote, creditnota,
      nota di credito, nota de crédito, factura rectificativa, facture d'avoir, rechnungskorrektur, stornorechnung
  document_endings: rechnung, gutschrift, factuur
  with_tax_words: >-
    incl, inclusive, including, inc, with, after, inkl, inklusive, einschl, mit, ttc, tvac, con, incluido, inclusa,
    inclusief, com, brutto, gross, gst incl, gst inclusive, gst included, vat incl, vat inclusive, vat included, tax included,
    toutes taxes comprises, tva incluse, tva comprise, iva incluido, iva inclusa, iva incluído
  # These leave the tax out only in a label; those of `net_price_words` do so beside any amount.
  without_tax_words: >-
    excl, exclusive, excluding, exc, ex, without, before, pre, exkl, exklusive, ohne, vor, hors, sin, antes de, avant,
    senza, esclusa, exclusief, sem, net
  net_price_words: >-
    ex tax, ex vat, ex gst, exc vat, excl vat, excl tax, excl gst, excluding vat, gst excl, vat excl, vat excluded, netto,
    zzgl mwst, zzgl ust, exkl mwst, ohne mwst, ohne ust, ht, htva, hors taxes, sin iva, s iva, sem iva, iva esclusa,
    excl btw, exkl moms, bez dph, brez ddv, bez pdv
  # A word and its short forms. A leading `-` marks the end of a compound.
  short_forms:
    en: >-
      number=no, number=nr, number=num, number=nbr, number=#, number=id, amount=amt, quantity=qty, invoice=inv,
      address=addr, software=sw, hardware=hw, department=dept, account=acct, statement=stmt, account=acc, reference=ref, description=desc, registration=reg, document=doc, order=ord,
      receipt=rcpt, balance=bal, customer=cust, telephone=tel, adjustment=adj, charge=chg, charge=chrg, service=svc, discount=disc, total=ttl, total=tot
    other: -nummer=nr, -nummer=no, numéro=n, numéro=no, numéro=num, número=n, número=no, número=num, numero=n, numero=nr, numero=num
  # Labels of values that no concept names. Knowing them keeps them from being taken for values.
  other_labels:
    en: >-
      attention, attn, notify party, cashier, salesperson, sales rep, server, operator, terminal, table, page, signature, subject,
      po box, vat purposes, tax purposes, gst purposes, subject to vat, subject to tax, liable to vat,
      cost of revenue, cost of revenues, cost of net revenue, cost of sales, cost of goods sold,
      product, brand, project, account manager, prepared by, approved by, printed, print date, last modified, created by
    other: ansprechpartner, bearbeiter, betreff, objet, asunto, oggetto, onderwerp, assunto, geschäftsführer, vorstand
  # Lead from an amount to a part of it: "£120.00 including £20.00 VAT".
  including_words: >-
    incl, inc, including, includes, inclusive of, of which, inkl, inklusive, einschl, davon, darin, dont, incluye, di cui, waarvan, inclusief, inclui
  # Lead from a rate to the amount that it is taken of: "20% on 80.00".
  base_words: on, of, auf, von, aus, sur, de, sobre, su, di, over, van
  # Make a line over a table a note on its scale, with or without brackets.
  scale_notes:
    en: in thousands, in millions, in billions, USD thousands, USD millions, EUR thousands, EUR millions
    other: in Tausend, in Millionen, in Mio, in Tsd, en milliers, en millions, en millones, in migliaia, in milioni
  # Open the header of a column that a row's value is compared with, and head the column of the value itself.
  compared_columns: >-
    previous, prev, prior, former, old, last year, last month, last time, last result, reference range, reference interval, ref range,
    normal range, range, target, ytd, year to date, vorjahr, vormonat, exercice n 1, vorwert, referenzbereich, normbereich, précédent, antériorité, anterior, precedente, vorige
  current_columns: >-
    result, results, your result, current, current result, actual, this year, this month, ergebnis, aktuell, geschäftsjahr, berichtsjahr, monat, mois, exercice n, résultat, resultado, risultato, uitslag
  # In a field's name or description, they say that its day is yet to come.
  future_words: due, next, expected, scheduled, planned, upcoming, deadline, reply, response, rsvp
  # Head figures that are hoped for, and have not come about.
  planned_columns: >-
    budget, budgeted, forecast, plan, planned, projected, projection, estimate, estimated, target, outlook, prognose, prévision, prévisionnel,
    presupuesto, previsión, previsione, preventivo, begroting, raming, orçamento, previsão
  contents_headings: >-
    contents, table of contents, inhalt, inhaltsverzeichnis, sommaire, table des matières, índice, indice, sommario, inhoud, inhoudsopgave, sumário
  # Head a part of a page that is about other things. The second list counts only in a sidebar or a footer.
  other_subjects: >-
    similar, you may also like, you might also like, also viewed, also bought, more like this, ähnliche, similaires, similares, simili,
    vergelijkbare, semelhantes, nearby, recently sold, recently viewed, sponsored, advertisement, featured, related
  # Head a part whose names and contact details are other people's.
  other_people: references, referees, referenzen, emergency contact, next of kin
  other_subjects_aside: other, more, recommended, popular, latest, recent, weitere, autres, otros, altri, andere, outros
  # Each phrase is one measure, with `=` between its units and spaces between a unit's spellings.
  scales: >-
    thousand thousands k 000 tsd tausend teur keur kusd milliers migliaia = million millions m mn mm mio millionen meur musd millones milioni
    = billion billions bn mrd milliarden = lakh lakhs = crore crores
  # Units that are not converted.
  measures:
    - wh = kwh = mwh = gwh = kcal calories = kj
    - c celsius = f fahrenheit
    - bytes byte b = kb kbytes kilobytes = mb mbytes megabytes = gb gigabytes = tb terabytes = kib = mib = gib = tib
    - bps = kbps = mbps = gbps
    - sqft sf ft2 squarefeet = sqm m2 squaremetres squaremeters = acres acre = ha hectares
    - volts volt v = mv = kv
    - watts watt w = kw = mw = hp
    - hz = khz = mhz = ghz = rpm
    - kpa = mpa = hpa = psi = bar
    - percent pct percentage = ppm
    - cc ccm
    - mph = kph kmh
