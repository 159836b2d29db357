# What invoices, receipts and orders state. The keys of a concept are explained in web.yaml.
concepts:
  identifier:
    types: [string]
    shape: identifier
    names: number, id, no, code, ref, reference
    usual: number, reference, reference number, nummer, referenz, référence, numéro, referencia, número, riferimento, referentie, kenmerk
  isin:
    types: [string]
    shape: isin
    names: isin code, isin number
    specific: isin
    places: [anywhere]
  invoice_number:
    types: [string, integer]
    shape: identifier
    roles: [document_number]
    names: invoice id, invoice no, bill number
    specific:
      en: invoice number, tax invoice number, invoice reference, number of invoice
      de: >-
        rechnungsnummer, rechnung nummer, rechnung #, re nr, rechn nr, rg nr
      fr: numéro de facture, facture numéro, numéro facture, numéro de la facture
      es: número de factura, factura número, número factura
      it: numero fattura, fattura numero, numero di fattura, numero della fattura
      nl: factuurnummer
      pt: número da fatura, fatura número, número de fatura, nota fiscal número
    usual: >-
      invoice, tax invoice, bill number, document number, credit note number, rechnung, belegnummer, gutschrift nummer,
      gutschriftsnummer, honorarnote, creditnota, creditnotanummer, faktura, fakturanummer, faktura vat, facture, avoir numéro, factura, fattura, numero documento, factuur, fatura,
      credit note, credit memo, credit memo number, nota di credito, nota di credito numero, nota de crédito, nota de crédito número,
      factura rectificativa, factura rectificativa número
    vague: >-
      receipt number, number, nummer, numéro, número, numero, #
    keys: invoiceNumber, invoice.number, invoice.id
  receipt_number:
    types: [string, integer]
    shape: identifier
    names: receipt id, receipt no
    specific: receipt number, belegnummer, bon nummer, quittungsnummer, ticket numéro, número de recibo, numero scontrino
    usual: receipt, documento numero, bill number, invoice number, document number, transaction number
  order_number:
    types: [string, integer]
    shape: identifier
    names: order id, order no
    specific: >-
      order number, order reference, bestellnummer, auftragsnummer, numéro de commande, commande numéro, número de pedido,
      pedido número, numero ordine, ordine numero, ordernummer, número da encomenda, número do pedido
    usual: order, sales order, bestellung, auftrag, commande, pedido, ordine, bestelling, encomenda
    fallback: purchase order, purchase order number, po number, bon de commande, orden de compra, ordine di acquisto, inkooporder
    keys: orderNumber
  purchase_order:
    types: [string]
    shape: identifier
    names: po number, po, purchase order number
    specific: purchase order, purchase order number, po number, bon de commande, orden de compra, ordine di acquisto, inkooporder
    usual: po, your order, your order number, ihre bestellung, bestellnummer
  contract_number:
    types: [string]
    shape: identifier
    names: contract id
    specific: contract number, agreement number, vertragsnummer, numéro de contrat, número de contrato, numero contratto, contractnummer
    usual: contract, vertrag, contrat, contrato, contratto
  issue_date:
    types: [date, datetime]
    roles: [document_date]
    names: >-
      date, invoice date, receipt date, bill date, document date, date of issue, issued, issued on, issued at, issued date,
      date issued, purchase date, transaction date, purchased on, purchased at, expense date, sale date
    specific:
      en: >-
        invoice date, date of invoice, issue date, date of issue, date issued, issued on, issued at, issued, issued date, bill date,
        billing date, receipt date, document date, date of purchase, purchase date, transaction date, invoiced on, tax point
      de: rechnungsdatum, belegdatum, ausstellungsdatum, datum der rechnung, rechnung vom, ausgestellt am, re datum
      fr: date de facture, date de la facture, date de facturation, date facture, date d'émission, émise le, émis le, facture du
      es: fecha de factura, fecha de la factura, fecha factura, fecha de emisión, fecha de expedición
      it: data fattura, data della fattura, data di emissione, data emissione, data documento
      other: fakturadatum, fakturadato, data wystawienia
      nl: factuurdatum, datum factuur
      pt: data da fatura, data de emissão, data emissão, data do documento
    usual: date, dated, statement date, datum, fecha, data, dato, tarikh, emissão, emisión, emissione
    vague: order date, payment date, date paid, created, created on, date created
    keys: invoiceDate, issueDate, date
    places: [anywhere]
  due_date:
    types: [date, datetime]
    names: due, due on, payment due date, date due, payment due
    specific:
      en: due date, date due, payment due, payment due date, due by, due on, pay by, payable by, please pay by, pay before
      de: fälligkeit, fälligkeitsdatum, fällig am, fällig bis, zahlbar bis, zahlungsziel, zu zahlen bis
      fr: échéance, date d'échéance, date limite de paiement, date limite de règlement, à payer avant, à régler avant, payable jusqu'au, payable avant
      es: vencimiento, fecha de vencimiento, fecha límite de pago, pagar antes
      it: scadenza, scadenze, data di scadenza, data scadenza, scadenza pagamento, da pagare entro
      other: vencimientos, förfallodatum, forfaldsdato, termin płatności
      nl: vervaldatum, vervaldag, uiterste betaaldatum, te betalen voor, betalen voor
      pt: vencimento, data de vencimento, data limite de pagamento
    usual: due, maturity date, fällig
    cues: amount due on
    keys: dueDate, paymentDueDate
  order_date:
    types: [date, datetime]
    names: ordered, ordered on, date ordered
    specific: >-
      order date, date of order, date ordered, po date, purchase order date, ordered on, order placed, bestelldatum, auftragsdatum, bestellung vom,
      date de commande, fecha de pedido, fecha del pedido, data ordine, orderdatum, besteldatum, data da encomenda
    keys: orderDate
  delivery_date:
    types: [date, datetime]
    names: delivered, delivered on
    specific: >-
      delivery date, date of delivery, delivered on, date of supply, lieferdatum, liefertermin, leistungsdatum, lieferung vom,
      date de livraison, fecha de entrega, data di consegna, leverdatum, afleverdatum, data de entrega
  ship_date:
    types: [date, datetime]
    names: shipping date, shipped, shipped on
    specific: ship date, shipping date, shipped on, date shipped, dispatch date, versanddatum, date d'expédition, fecha de envío, data di spedizione, verzenddatum
  expiry_date:
    types: [date]
    names: expiration date, expires, valid until
    specific: >-
      expiry date, expiration date, expiry, expires, exp date, valid until, valid till, valid thru, gültig bis, ablaufdatum,
      valable jusqu'au, date d'expiration, válido hasta, fecha de caducidad, valido fino, geldig tot, válido até
  birth_date:
    types: [date]
    names: date of birth, dob, birthday
    specific: date of birth, birth date, dob, born, geburtsdatum, date de naissance, fecha de nacimiento, data di nascita, geboortedatum, data de nascimento
    keys: birthDate
  payment_terms:
    types: [string]
    specific: payment terms, terms of payment, zahlungsbedingungen, conditions de paiement, condiciones de pago, condizioni di pagamento, betalingsvoorwaarden, condições de pagamento
    usual: terms
  payment_method:
    types: [string, enum]
    specific: >-
      payment method, method of payment, payment type, payment mode, paid with, zahlungsart, zahlungsweise, mode de paiement,
      mode de règlement, forma de pago, modalità di pagamento, betaalwijze, betaalmethode, forma de pagamento
    vague: payment

  total:
    types: [decimal, money]
    shape: amount
    roles: [total, sum, with_tax]
    names: >-
      grand total, total amount, amount, invoice total, order total, total price, gross, gross total, total gross,
      total including tax, total incl tax, total with tax, total cost, invoice amount, total paid, total charged, total charges, total inc vat, total incl vat
    specific:
      en: >-
        grand total, invoice total, total invoice, invoice amount, total payable, total amount payable, order total, final total,
        total rounded, rounded total, total amount rounded, total after rounding, total after adjustment, total to pay, amount to be paid, tax inclusive amount
      de: gesamtbetrag, rechnungsbetrag, rechnungssumme, bruttobetrag, bruttosumme, gesamtsumme, endbetrag, endsumme, summe brutto, gesamt brutto, gesamtbetrag brutto
      fr: total ttc, montant ttc, montant total, montant de la facture, total général, total à payer, total à régler, total facture, total net à payer
      es: total factura, importe total, total a pagar
      it: totale fattura, totale documento, importo totale, totale da pagare, totale complessivo
      nl: totaalbedrag, factuurbedrag, factuurtotaal, totaal te betalen, eindtotaal
      pt: valor total, total da fatura, total geral, total do documento, total a pagar, valor a pagar
    usual:
      en: >-
        total, totals, total amount, total sales, total due, total amount due, amount due, balance due, amount payable, payable amount, due payable, to pay, total paid,
        total charges, total price, total cost, gross total, total gross, gross amount, rounded, total credit, credit total, total credited
      de: summe, gesamt, gesamtpreis, brutto, zu zahlen, zahlbetrag, zu zahlender betrag, fälliger betrag, abrechnungsbetrag
      fr: net à payer, à payer, somme à payer, montant à payer, montant dû, ttc
      other: total pago, total pagado, total payé, totale pagato, totale, totaal, te betalen, a pagar, netto a pagare, jumlah, totalt, att betala, do zapłaty, razem
    vague: >-
      amount, sum, gross, due, net total, nett total, net amount, nett amount, net, nett, subtotal, balance, amount paid, paid, betrag, montant, importe,
      importo, bedrag, valor
    keys: totalPaymentDue, grandTotal, total
    sums: >-
      net + tax, net + tax + rounding, net + rounding, net + tax + charge, net + tax + charge + rounding, net - discount + tax,
      net - discount + tax + rounding, net - discount + charge + tax, net - discount, net + charge, total + rounding, total + tax,
      total + tax + rounding
  total_booked:
    types: [decimal, money]
    shape: amount
    roles: [total, booked]
    specific:
      en: total credited, total debited, amount credited, amount debited, credited to your account, debited from your account, debited to your account, charged to your account
      de: zu ihren gunsten, zu ihren lasten, zu gunsten, zu lasten, gutschriftsbetrag, belastungsbetrag
      other: >-
        à votre crédit, à votre débit, en votre faveur, montant crédité, montant débité, importe abonado, importe adeudado, a su favor, a su cargo,
        a vostro credito, a vostro debito, importo accreditato, importo addebitato, te uwen gunste, te uwen laste, valor creditado, valor debitado
  net:
    types: [decimal, money]
    shape: amount
    roles: [sum, without_tax]
    names: subtotal, sub total, net total, net amount, total net, total before tax, total excluding tax, amount untaxed
    specific:
      en: subtotal, net total, total net, net amount, taxable amount, taxable value, untaxed amount, tax exclusive amount, goods total, ex vat, excl vat
      de: nettobetrag, nettosumme, zwischentotal, zwischensumme, summe netto, gesamt netto, gesamtbetrag netto, positionssumme, warenwert
      fr: sous total, total ht, montant ht, total hors taxes, base imposable
      es: base imponible, importe neto, total neto
      it: imponibile, totale imponibile, subtotale, totale netto
      nl: subtotaal, nettobedrag, exclusief btw, excl btw, exkl moms
      pt: valor líquido, total líquido, base tributável, incidência
    usual: net, nett, netto, neto, net amount due, basisbetrag, steuerbasisbetrag
    sums: total - tax, total - tax - charge, total - tax - rounding
  tax:
    types: [decimal, money]
    shape: amount
    roles: [tax, sum, registration]
    names: vat, gst, tax total, total tax, vat total, total vat, tax amount, vat amount, sales tax, taxes
    specific:
      en: total tax, tax total, total vat, vat total, total gst, gst total, total taxes, total tax amount, total vat amount, vat subtotal
      de: steuerbetrag, summe mwst, summe ust, summe steuern, steuern gesamt, mwst gesamt, umsatzsteuer gesamt, gesamtsteuer
      fr: total tva, total taxes, total des taxes
      other: total iva, totale iva, totale imposta, totaal btw, total impuestos
    usual:
      en: tax, taxes, vat, gst, hst, pst, qst, tps, tvq, sst, cgst, sgst, utgst, igst, sales tax, service tax, tax amount, vat amount, value added tax, gst included, vat included, tax included
      de: mwst, ust, zzgl mwst, zzgl ust, mehrwertsteuer, umsatzsteuer, steuer, steuern, ausgangssteuer
      other: tva, taxe, iva, impuesto, impuestos, cuota iva, cuota, imposta, btw, imposto, moms
    sums: total - net, total - net - charge, total - net - rounding, total - net + discount, total - net - charge + discount
  tax_rate:
    types: [decimal, integer]
    shape: percent
    names: vat rate, tax percent, vat percent, item tax rate, item vat rate
    specific: tax rate, vat rate, tax %, vat %, steuersatz, mwst satz, ust satz, ust %, mwst %, taux tva, taux de tva, tipo iva, aliquota, btw tarief, taxa iva
    usual: tax, vat, gst, sales tax, mwst, ust, umsatzsteuer, mehrwertsteuer, tva, iva, btw
  amount_due:
    types: [decimal, money]
    shape: amount
    roles: [sum]
    names: balance due, total due, balance, amount payable, outstanding
    specific: >-
      amount due, balance due, total due, total amount due, net amount due, amount outstanding, outstanding, zahlbetrag, offener betrag,
      ausstehender betrag, restbetrag, fälliger betrag, net à payer, reste à payer, solde à payer, montant dû, importe pendiente,
      netto a pagare, nog te betalen, openstaand
    usual: balance, amount payable, to pay, zu zahlen, à payer, a pagar, te betalen, saldo
    vague: total, grand total
    sums: total - paid
  paid:
    types: [decimal, money]
    shape: amount
    roles: [with_tax]
    names: amount paid, paid amount, payment
    specific: amount paid, total paid, paid amount, payment received, payments, bezahlt, bereits bezahlt, montant payé, déjà payé, pagado, pagato, betaald, pago
    usual: >-
      paid, pay, payment, prepaid, deposit, advance, credit, card, credit card, debit card, visa, mastercard, master, amex, anzahlung, anzahlungen,
      kartenzahlung, ec karte, acompte, carte bancaire, tarjeta, anticipo, acconto, carta, pin, cartão
  cash:
    types: [decimal, money]
    shape: amount
    roles: [with_tax]
    names: tendered, cash tendered, amount tendered
    usual: cash, tendered, tender, cash tendered, received, cash received, bar, gegeben, espèces, efectivo, entregado, contanti, contant, dinheiro, numerário, tunai
  change:
    types: [decimal, money]
    shape: amount
    names: change due
    usual: change, change due, change cash, cash change, rückgeld, rückgeld bar, wechselgeld, zurück, rendu, monnaie rendue, cambio, resto, wisselgeld, troco, baki
  rounding:
    types: [decimal, money]
    shape: amount
    usual: rounding, rounding adjustment, round off, round, rnd, adjustment, rundung, arrondi, redondeo, arrotondamento, afronding, arredondamento
  discount:
    types: [decimal, money]
    shape: amount
    names: total discount, discount total
    usual: discount, discounts, rebate, saving, savings, coupon, voucher, rabatt, nachlass, abschlag, abschläge, skonto, remise, descuento, sconto, korting, desconto
  charge:
    types: [decimal, money]
    shape: amount
    names: surcharge
    usual: >-
      service charge, surcharge, fee, fees, service fee, shipping, freight, postage, handling, delivery, tip, gratuity, zuschlag, zuschläge,
      versand, versandkosten, frais, frais de port, envío, spedizione, verzendkosten, portes
  shipping:
    types: [decimal, money]
    shape: amount
    names: shipping cost, shipping fee, delivery charge, delivery fee, freight, postage
    usual: >-
      shipping, shipping and handling, freight, postage, delivery, delivery fee, delivery charge, versand, versandkosten, porto, frais de port,
      livraison, envío, gastos de envío, spedizione, spese di spedizione, verzendkosten, portes, frete
  tip:
    types: [decimal, money]
    shape: amount
    usual: tip, gratuity, trinkgeld, pourboire, propina, mancia, fooi, gorjeta

  carried_forward:
    types: [decimal, money]
    shape: amount
    roles: [sum, carried]
    specific: carried forward, brought forward
    usual: carry over, übertrag, à reporter, report, suma y sigue, suma anterior, riporto, a transportar

  # The columns of a table of items. A member of a list's items looks for `item` and its name first.
  item_description:
    types: [string]
    roles: [row_text]
    names: item name, item item, item title, item product, item service, item text, item product name, item label
    specific:
      en: description, item description, product description, item name, product name, particulars
      de: beschreibung, bezeichnung, artikelbezeichnung, artikelbeschreibung, leistungsbeschreibung
      fr: désignation, libellé
      other: descripción, concepto, descrizione, omschrijving, beschrijving, benämning, nazwa, descrição, designação
    usual: >-
      item, items, product, products, service, services, article, details, activity, goods, artikel, leistung, produkt, produit, prestation,
      producto, artículo, articolo, prodotto, produto, artigo
    vague: name, text, title, charge, charges
  quantity:
    types: [decimal, integer]
    roles: [row_count]
    names: qty, item quantity, item qty, item count, item units
    specific: quantity, menge, anzahl, quantité, qté, cantidad, cant, quantità, qtà, aantal, quantidade, qtd, qtde
    usual: units, hours, hrs, pcs, count, stück, stk, anz, stunden, nb, antal, ilość, unidades, uds, uren
    vague: items, item
  unit_price:
    types: [decimal, money]
    shape: amount
    roles: [row_price]
    names: item price, item unit price, item rate, item unit cost, price per unit, unit cost
    specific:
      en: unit price, price per unit, unit cost, price each, u price, unit rate, price/unit, unit amount
      de: einzelpreis, stückpreis, e preis, preis pro einheit, preis je einheit, preis/einheit, preis/stück, nettopreis
      fr: prix unitaire, pu, prix unit, pu ht
      other: precio unitario, prezzo unitario, prijs per stuk, stukprijs, eenheidsprijs, preço unitário, valor unitário, pr unitário, preço unit, precio unit, prezzo unit, p unit, ep, à pris, cena
    usual: price, rate, each, net price, preis, prix, tarif, precio, prezzo, prijs, tarief, preço
    vague: cost, u/p
  item_amount:
    types: [decimal, money]
    shape: amount
    roles: [row_amount]
    names: item total, item line total, item total price, item net, item subtotal, item line amount, item sum, item net amount, item cost
    specific: line total, line amount, total price, extended price, ext price, extension, gp, gesamtpreis, g preis, positionsbetrag, zeilenbetrag, prix total, regeltotaal
    usual: >-
      amount, total, extended, net amount, subtotal, net, sum, value, betrag, gesamt, summe, nettobetrag, gesamtbetrag, netto, entgelt, montant, total ht, montant ht,
      importe, importo, totale, bedrag, totaal, valor
    vague: price, cost, charges, gross, gross amount, montant ttc, total ttc, preis, prix, precio, prezzo, prijs, preço, brutto
  item_code:
    types: [string]
    shape: identifier
    roles: [row_detail]
    names: item sku, item product code, item article number, item part number
    specific: >-
      item number, item code, product code, product number, article number, part number, sku, artikelnummer, art nummer, référence,
      código, codice, artikelcode
    usual: code
  item_unit:
    types: [string, enum]
    roles: [row_unit]
    names: item uom
    usual: unit, uom, einheit, unité, unidad, unità, eenheid, unidade
  item_position:
    types: [integer]
    roles: [row_detail]
    names: item line number, item pos
    usual: >-
      pos, position, line, #, sl number, s number
