# Who a document is from and to, and how they are reached. The keys of a concept are explained in web.yaml.
concepts:
  seller:
    types: [string]
    shape: party
    roles: [issuer]
    names: restaurant, hotel, employer, vendor, supplier, merchant, issuer, company, business, store, shop, biller, payee, service provider, retailer
    specific:
      en: seller, exporter, on behalf of, vendor, supplier, merchant, sold by, issued by, bill from, billed by, invoice from, receipt from, service provider, billed from
      de: verkäufer, verkauft von, lieferant, rechnungssteller, rechnungsersteller, rechnungsaussteller, rechnung von, leistungserbringer, auftragnehmer
      fr: vendeur, fournisseur, émetteur, prestataire, vendu par
      es: vendedor, proveedor, emisor, vendido por
      it: venditore, fornitore, cedente, cedente prestatore, venduto da
      nl: verkoper, leverancier, verkocht door, factuur van
      pt: fornecedor, emitente, prestador
    usual: pay to, payable to, remit to, payee, absender, mittente, afzender
    vague: from, account holder, account name, beneficiary, kontoinhaber
    keys: seller.name, seller, vendor.name, supplier.name
    places: [letterhead]
  buyer:
    types: [string]
    shape: party
    roles: [recipient]
    names: customer, client, purchaser, bill to, billed to, billing
    specific:
      en: >-
        bill to, billed to, invoice to, invoice for, invoiced to, sold to, customer, client, buyer, purchaser, issued to,
        billing address, bill to address, invoice address, prepared for
      de: käufer, kunde, rechnung an, rechnungsempfänger, rechnungsadresse, rechnungsanschrift, auftraggeber, leistungsempfänger
      fr: acheteur, facturé à, facturer à, adresse de facturation
      es: cliente, comprador, facturar a, facturado a, dirección de facturación, receptor
      it: acquirente, cessionario, committente, cessionario committente, intestatario, spett le, spettabile, fatturare a
      nl: klant, koper, factuuradres, factuur aan, debiteur
      pt: adquirente, faturar a, tomador
    usual: to, guest, recipient, empfänger, destinataire, destinatario
    keys: buyer.name, customer.name, buyer, customer
  consignee:
    types: [string]
    shape: party
    names: ship to, shipping, delivery
    specific:
      en: ship to, shipped to, deliver to, delivered to, consignee, shipping address, delivery address
      other: >-
        lieferadresse, lieferanschrift, warenempfänger, adresse de livraison, livré à, dirección de envío,
        dirección de entrega, indirizzo di spedizione, afleveradres, verzendadres, morada de entrega, endereço de entrega
  address:
    types: [string]
    shape: address
    names: postal address, street address, full address
    usual: address, postal address, registered office, adresse, anschrift, siège social, dirección, domicilio, indirizzo, sede legale, adres, morada, endereço
    keys: address
    places: [letterhead]
  email:
    types: [string]
    shape: email
    names: email address, mail
    usual: email, email address, mail, courriel, correo, correo electrónico, posta elettronica
    keys: email
    places: [anywhere]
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
    usual: sent
    keys: sent.date
  phone:
    types: [string]
    shape: phone
    names: telephone, phone number, telephone number, tel
    usual: phone, telephone, phone number, telephone number, ph, telefon, fon, téléphone, teléfono, telefono, telefoon, telefone
    fallback: mobile, cell, mobil, handy, móvil, cellulare
    vague: hp, contact number, call, hotline, whatsapp, portable
    keys: telephone, phone
    places: [anywhere]
  mobile:
    types: [string]
    shape: phone
    names: mobile number, mobile phone, cell phone, cell number
  fax:
    types: [string]
    shape: phone
    names: fax number
    usual: fax, fax number, telefax, télécopie
  website:
    types: [string]
    shape: url
    names: web site, homepage
    usual: website, web, homepage, internet, site web, sitio web, sito web
  vat_id:
    types: [string]
    shape: vat_number
    names: vat, vat number, vat no, vat registration number, vatin
    specific:
      en: vat number, vat registration number, vat registration, vat identification number, vat identifier, vatin, gstin, gst number, gst/hst number, gst/hst registration number, trn
      de: ust id, ust id nummer, ust ident nummer, umsatzsteuer id, umsatzsteuer identifikationsnummer, uid, uid nummer, mwst nummer, ust nummer
      fr: numéro de tva, numéro tva, tva intracommunautaire, numéro de tva intracommunautaire, tva intra, numéro tva intracommunautaire
      es: nif, cif, nif iva, número de iva
      it: partita iva, p iva, part iva, p i
      nl: btw nummer, btw id, btw identificatienummer
      pt: nipc, contribuinte, número de contribuinte
    usual: vat, btw, tva, iva, ust, momsreg nummer, nip
    keys: vatID
    places: [anywhere]
  tax_id:
    types: [string]
    shape: identifier
    roles: [registration]
    names: seller tax id, tax number, tin, gst number, gst id
    specific: >-
      tax number, tax registration number, tin, ein, gst number, gst registration number, gst id number, gstin, hst number,
      abn, steuernummer, st nr, codice fiscale, rfc, cnpj, nif, cif
    keys: taxID
  company_number:
    types: [string]
    shape: identifier
    roles: [registration]
    names: registration number, company registration number
    specific: >-
      company number, company registration number, co registration number, co registration, co number, registration number,
      business registration number, handelsregister, hrb, hra, amtsgericht, registergericht, siret, siren, rcs, kvk, kvk nummer, rea
  iban:
    types: [string]
    shape: iban
    names: bank iban, iban number
    specific: iban, iban number, iban nummer
    vague: bank account, account number, bankverbindung, kontonummer, rekeningnummer, compte, cuenta, conto
    keys: iban
    places: [anywhere]
  bic:
    types: [string]
    shape: bic
    names: swift, swift code, bic code
    specific: bic, swift, swift code, swift bic, bic swift
  bank:
    types: [string]
    roles: [third_party]
    usual: bank, bank name, bank details, bankverbindung, kreditinstitut, banque, banco, banca
  customer_number:
    types: [string]
    shape: identifier
    names: customer id, client number, client id
    specific: >-
      customer number, client number, kundennummer, kd nummer, numéro client, numéro de client, code client,
      número de cliente, codice cliente, klantnummer, debiteurnummer
  account_holder:
    types: [string]
    names: account owner, account holder name
    specific: >-
      account holder, kontoinhaber, kontoinhaberin, titulaire du compte, titular de la cuenta, intestatario, rekeninghouder, titular da conta
  account_number:
    types: [string]
    shape: identifier
    specific: account number, kontonummer, numéro de compte, compte numéro, número de cuenta, numero di conto, rekeningnummer, número da conta
