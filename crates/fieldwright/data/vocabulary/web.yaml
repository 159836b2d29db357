# What pages state about a product or an article.
#
# A concept takes these keys, all optional. Phrases are divided by commas, and may be grouped by language.
#   types     the field types that can hold it
#   shape     what its value looks like
#   names     what a contract may call it
#   specific  labels that mean nothing else
#   usual     its common labels
#   fallback  labels that count where no better one is printed
#   vague     labels that often mean something else
#   cues      phrases that lead up to it in a sentence
#   keys      endings of key paths that hold it in markup, the best first
#   marks     words of the class names and ids that mark it on a page
#   places    where it stands when it has no label
#   sums      sums of other concepts that equal it
#
# On a page, the key `Article.headline` counts only in an item whose type ends in `Article`, `Meta.og:title`
# is a meta tag, and a key that ends in `?` is a last resort.
concepts:
  price:
    types: [decimal, money]
    shape: amount
    names: selling price, current price, sale price, product price, offer price, final price, asking price
    usual:
      en: price, our price, sale price, your price, current price, special price
      de: preis, unser preis, verkaufspreis, kaufpreis
      fr: prix, notre prix, prix de vente
      es: precio, precio de venta
      it: prezzo, prezzo di vendita
      nl: prijs, onze prijs, vraagprijs
      pt: preço, preço de venda
      others: cena, cijena, pris, hinta, fiyat, preț, цена, ціна, τιμή, 价格, 価格, 가격
    keys: >-
      offers.price, price, priceSpecification.price, offers.lowPrice?,
      Meta.product:sale_price:amount, Meta.product:price:amount, Meta.og:price:amount, Meta.og:product:price:amount,
      Meta.product:price, Meta.og:price
    marks: price, preis, prix, precio, prezzo, prijs, preco, cena, cijena, pris, hinta, fiyat, pret
    places: [near_headline]
    state_keys: product price, price
  former_price:
    types: [decimal, money]
    shape: amount
    names: original price, list price, old price, regular price, previous price, was price, rrp, msrp
    usual:
      en: list price, original price, old price, regular price, previous price, was, rrp, msrp, recommended retail price, suggested retail price
      de: uvp, statt, alter preis, listenpreis, unverbindliche preisempfehlung
      fr: ancien prix, prix conseillé, prix initial, au lieu de
      es: precio anterior, precio original, precio recomendado, pvpr
      it: prezzo di listino, prezzo consigliato, prezzo precedente
      nl: adviesprijs, oude prijs
      pt: preço anterior, preço original, preço recomendado
    keys: Meta.product:original_price:amount, Meta.og:price:standard_amount
  currency:
    types: [string, enum]
    shape: currency
    names: currency code, price currency
    usual: currency, währung, devise, monnaie, moneda, divisa, valuta, moeda, waluta
    keys: >-
      offers.priceCurrency, priceCurrency, currency, InvoiceCurrencyCode, DocumentCurrencyCode,
      Meta.product:price:currency, Meta.og:price:currency, Meta.product:sale_price:currency,
      Meta.og:product:price:currency
    marks: currency, price currency, currency code
    state_keys: currency code, currency
  sku:
    types: [string, integer]
    shape: identifier
    names: product code, product id, product number, article number, item number, item id, stock code, listing id
    specific:
      en: >-
        sku, product code, product id, product no, product number, product ref, item code, item id, item no, item number,
        item #, article no, article number, art no, stock code, catalogue number, catalog number, cat no, web id,
        web code, listing id, ad id
      de: artikelnummer, artikel nr, art nr, artikel id, produktnummer, produkt nr, produkt id, produktcode, anzeigen id, anzeigennummer
      fr: référence produit, réf produit, code produit, code article, référence article, réf article, numéro d'article, ugs
      es: código de producto, código del producto, código de artículo, número de artículo, ref producto, cód producto
      it: codice prodotto, codice articolo, cod art, cod prodotto, numero articolo
      nl: artikelnr, productnummer, productcode, artikelcode
      pt: código do produto, cód produto, código do artigo, referência do produto
      others: >-
        kod produktu, numer produktu, nr produktu, nr katalogowy, numer katalogowy, kód zboží, kód tovaru, katalogové číslo,
        šifra artikla, šifra izdelka, šifra proizvoda, cikkszám, termékkód, cod produs, varenummer, varenr, tuotenumero,
        tuotekoodi, ürün kodu, stok kodu, артикул, код товара, код товару, κωδικός προϊόντος, 商品编号, 商品番号, 商品コード, 상품번호
    usual: ref, référence, referencia, referência, riferimento, nr ref, código, codice, kod, kód, šifra, код, bestellnummer, best nr
    vague: reference, code, cod
    keys: >-
      sku, productID, offers.sku, Meta.product:retailer_item_id, Meta.product:retailer_part_no, Meta.product:sku,
      identifier?
    marks: sku, product code, product number, product ref, product reference, product id, article number, item number, item code
    state_keys: sku, product sku, product code, article number, item number, url, product id, item id, article id, listing id, ad id
  mpn:
    types: [string]
    shape: identifier
    names: manufacturer part number, part number
    specific: >-
      mpn, manufacturer part number, mfr part number, manufacturer code, herstellernummer, hersteller artikelnummer,
      référence fabricant, referencia del fabricante, codice produttore, fabrikantcode, código do fabricante, kod producenta
    usual: part number, part no
    keys: mpn, Meta.product:mfr_part_no
  gtin:
    types: [string]
    shape: gtin
    names: ean, upc, barcode, bar code, ean13, gtin13, ean code
    specific: >-
      gtin, gtin 13, ean, ean 13, ean code, ean nummer, code ean, código ean, codice ean, kod ean, upc, barcode, strichcode,
      code barres, código de barras, codice a barre, streepjescode, kod kreskowy, čárový kód, штрихкод
    usual: isbn 13
    keys: gtin13, gtin, gtin12, gtin14, gtin8, ean, upc, Meta.product:ean, Meta.product:upc, Meta.og:upc, Meta.product:gtin, isbn?
    marks: gtin, ean, upc, barcode
    state_keys: gtin, gtin13, ean, ean13, upc, barcode
  isbn:
    types: [string]
    shape: isbn
    specific: isbn, isbn 13
    usual: isbn 10
    keys: isbn, Meta.book:isbn, Meta.books:isbn, Meta.citation_isbn, gtin13?
  brand:
    types: [string]
    names: brand name, product brand, make
    specific: brand, brand name, marke, marque, marca, merk, marka, značka, znamka, márka, varumärke, mærke, бренд, μάρκα, 品牌, ブランド, 브랜드
    usual: manufacturer, make, hersteller, fabricant, fabricante, produttore, fabrikant, producent, výrobce, výrobca, proizvođač, proizvajalec, производитель
    keys: brand, manufacturer?, Meta.product:brand, Meta.og:brand
    marks: brand, brand name, manufacturer, marke, marque, marca
    state_keys: brand, brand name, product brand, manufacturer
  availability:
    types: [string, enum, boolean]
    names: in stock, stock status, available, out of stock, sold out
    usual: availability, stock status, verfügbarkeit, disponibilité, disponibilidad, disponibilità, beschikbaarheid, disponibilidade, dostępność, наличие
    keys: offers.availability, availability, Meta.product:availability, Meta.og:availability
    marks: availability, stock
  name:
    types: [string]
    names: product name
    usual: product name, produktname, nom du produit, nombre del producto, nome prodotto, productnaam, nome do produto
    keys: Article.headline, Posting.headline, name, title, headline, Meta.og:title, Meta.twitter:title, Meta.title?
    marks: product name, product title
    places: [headline]
  title:
    types: [string]
    names: headline, heading, page title, article title, product title, post title
    usual: titel, überschrift, titre, título, titolo
    keys: >-
      Article.headline, Posting.headline, title, name, headline, Meta.citation_title, Meta.og:title, Meta.twitter:title,
      Meta.dc.title, Meta.title?
    marks: title, headline, titel, titre, titulo
    places: [headline]
  author:
    types: [string, list]
    shape: person
    names: authors, byline, writer, written by
    usual:
      en: author, authors, written by
      de: autor, autorin, autoren, verfasser, verfasserin, geschrieben von
      fr: auteur, auteure, autrice, écrit par
      es: autora, escrito por
      it: autore, scritto da
      nl: geschreven door
    keys: >-
      author, creator, Meta.citation_author, Meta.author, Meta.article:author, Meta.dc.creator, Meta.dcterms.creator,
      Meta.book:author
    marks: author, byline, autor, auteur, autore, writer, fn
    places: [near_headline]
  published_date:
    types: [date, datetime]
    names: published, date published, published at, published on, publish date, publication date, pub date, posted, date posted, posted date, posted at
    specific:
      en: published, published on, first published, date published, publication date, posted, posted on, date posted
      de: veröffentlicht, veröffentlicht am, publiziert am, erschienen am, erstellt am, erscheinungsdatum
      fr: publié le, date de publication, mis en ligne le
      es: publicado, publicado el, fecha de publicación
      it: pubblicato il, data di pubblicazione
      nl: gepubliceerd, gepubliceerd op, geplaatst op, publicatiedatum
      pt: publicado em, data de publicação
      others: opublikowano, publikováno, publicerad, опубликовано
    keys: >-
      datePublished, datePosted, uploadDate, dateCreated?, Meta.article:published_time, Meta.og:article:published_time,
      Meta.og:published_time, Meta.citation_publication_date, Meta.citation_date, Meta.dc.date.issued, Meta.dcterms.issued,
      Meta.pubdate, Meta.publishdate, Meta.dcterms.created, Meta.dc.date?, Meta.dcterms.date?, Meta.date?
    marks: date, time, published, pubdate, posted, timestamp, dateline, datum, fecha
    places: [near_headline]
    state_keys: date published, published date, publish date, publication date, pub date
  modified_date:
    types: [date, datetime]
    names: modified, date modified, modified at, updated, updated at, updated date, date updated, last updated, last modified
    specific:
      en: updated, updated on, last updated, last update, modified, last modified
      de: aktualisiert, aktualisiert am, zuletzt aktualisiert, letzte aktualisierung, geändert am, letzte änderung
      fr: mis à jour le, mise à jour, modifié le
      es: actualizado, actualizado el, última actualización
      it: aggiornato il, ultimo aggiornamento
      nl: bijgewerkt, bijgewerkt op, laatst gewijzigd
      pt: atualizado, atualizado em, última atualização
    keys: dateModified, Meta.article:modified_time, Meta.og:updated_time, Meta.dcterms.modified, Meta.last-modified
  servings:
    names: serves, yield, yields, portions, number of servings
    usual: servings, serves, yield, yields, makes, portions, portionen, personnes, raciones, porciones, porzioni, porties, porções, rendimento
  prep_time:
    names: prep minutes, prep time minutes, preparation time, preparation minutes, preparation time minutes
    specific: >-
      prep time, preparation time, vorbereitungszeit, arbeitszeit, temps de préparation, tiempo de preparación,
      tempo di preparazione, voorbereidingstijd, tempo de preparo
    usual: prep, preparation
  cook_time:
    names: cook minutes, cook time minutes, cooking time, cooking minutes, cooking time minutes
    specific: cook time, cooking time, kochzeit, backzeit, temps de cuisson, tiempo de cocción, tempo di cottura, kooktijd, tempo de cozimento
    usual: cook, cooking, bake time, cuisson, cottura
  total_time:
    names: total minutes, total time minutes
    specific: total time, ready in, gesamtzeit, temps total, tiempo total, tempo totale, totale tijd, tempo total
  ingredients:
    types: [list]
    specific: ingredients, zutaten, ingrédients, ingredientes, ingredienti, ingrediënten
  instructions:
    types: [list]
    names: steps, directions, method
    usual: instructions, steps, directions, method, zubereitung, anleitung, préparation, preparación, preparazione, bereiding, modo de preparo
  page_url:
    types: [string]
    shape: url
    names: url, canonical url, permalink
    keys: url, Meta.canonical, Meta.og:url
  image:
    types: [string, list]
    shape: url
    names: image url, main image, images, image urls, photo, picture
    keys: image, photo, thumbnailUrl?, Meta.og:image, Meta.twitter:image

lists:
  # Keys of data.
  wrapper_keys: >-
    data, result, results, response, output, answer, payload, body, content, value, values, properties, attributes, fields,
    arguments, args, parameters, params, input, record, item, object, json, root, document, extracted, extracted data,
    extraction, final answer
  common_keys: >-
    id, name, title, type, kind, date, time, description, text, value, amount, price, quantity, number, code, status, url,
    email, phone, address, city, country, count, label, note, notes, age, created at, updated at

  property_fillers: >-
    of, the, a, an, s, in, is, has, for, by, at, on, per, value, aggregate, base, specification, content, average, avg, overall,
    main, primary, current, full, user, customer, star, suitable, hiring, typical
  property_forms: name, list, text, label, info, details, type, code, amount, string, iso, contact, serving
  property_qualifiers: >-
    min, max, minimum, maximum, low, high, best, worst, end, modified, valid, previous, original, alternate, legal, prep, cook,
    perform, saturated, unsaturated, trans, door, copyright, estimated, shipping, delivery, return, remaining, additional,
    sub, fax, given, family, death, birth, old, former, last, interaction, comment, word, disambiguating, applicant
  property_times: date, time, datetime, year, duration, minutes, mins, hours, seconds, days, weeks, months
  property_counts: count, number, num, n, no, total
  container_properties: >-
    offers, priceSpecification, aggregateRating, reviewRating, address, geo, location, jobLocation, nutrition, baseSalary, value,
    contactPoint, workExample, hasCourseInstance, hasVariant, itemOffered, about, mainEntity, vehicleEngine
  universal_properties: name, alternateName, description, url, image, identifier, sameAs, text, logo, title, author, datePublished
  comma_properties: keywords, Category, Cuisine, genre, skills, operatingSystem, articleSection
  furniture_types: >-
    Organization, Corporation, NewsMediaOrganization, OnlineStore, OnlineBusiness, Person, ImageObject, VideoObject, ItemList,
    BreadcrumbList, WPHeader, WPFooter, WPSideBar, SearchAction, PostalAddress, ContactPoint, Brand, Review, Question, Answer
  # Stand where a value is missing.
  placeholders:
    en: >-
      n/a, none, null, nil, undefined, unknown, not available, unavailable, not specified, array, object object, NaN, not applicable,
      not answered, not assigned, unassigned, not reported, not disclosed, none listed, redacted, redacted for privacy,
      not provided, not listed, not stated, not given, not supplied, not known, not recorded, not set, none given, tba, tbc, tbd,
      to be announced, to be assigned, to be confirmed, to be determined
    other: keine Angabe, k.A., unbekannt, non renseigné, inconnu, desconocido, no disponible, sconosciuto, onbekend, n.v.t., desconhecido
  # Answer a question with nothing. A number or a date after one of these or a placeholder only explains it.
  none_words: none, nil, unavailable, free, waived, pending, keine, kostenlos, aucun, aucune, gratuit, ninguno, gratis, nessuno, geen
  # "$299, now $249".
  now_words: now, jetzt, maintenant, ahora, adesso, nu, agora
  # What pages count beside a figure: "Rating: 38 reviews".
  tallied_things: votes, reviews, ratings, comments, views, likes, stimmen, bewertungen, avis, votos, opiniones, voti, recensioni
  # Alone before or after a label's number, these make it negative.
  minus_words: minus, overdrawn, loss of, deficit of, below zero, moins, menos, meno
  # A field that is named for one of these is no sum of money.
  measured_things: usage, consumption, weight, distance, mileage, duration, length, width, height, depth, quantity, hours, verbrauch, gewicht
  # End a list that is not whole, perhaps after a count.
  list_tails: etc, more, others, many more, et al, usw, weitere, autres, otros, altri, enz
  value_opposites: in stock/out of stock, available/out of stock, in stock/sold out

  byline_words: >-
    by, written by, posted by, words by, text by, story by, recipe by, author, von, geschrieben von, verfasst von, text,
    autor, autorin, par, écrit par, auteur, por, escrito por, autora, di, scritto da, autore, door, geschreven door, av, af
  not_bylines: >-
    about, all, alle, more, mehr, share, teilen, follow, folgen, view, read, see, contact, kontakt, email, e mail, mail, twitter,
    facebook, instagram, linkedin, website, profile, profil, posts, comments, comment, kommentar, kommentare, published, posted,
    updated, veröffentlicht, aktualisiert, über, of, on, am, in, photo, foto, fotos, bild, image, monday, tuesday, wednesday, thursday,
    friday, saturday, sunday, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag, staff writer, phd, subscribe

  # Links that only ask to be followed. A single word must be the whole link.
  link_prompts:
    en: >-
      more, details, edit, change, copy, show map, map, directions, see all, see more, see details, see full, see below, view all, view more,
      view details, view map, view larger, show all, show more, read more, learn more, more info, more details, click here,
      get directions, write a review, what's this, sign in, log in
    de: mehr, karte, mehr erfahren, mehr anzeigen, alle anzeigen, weiterlesen, hier klicken
    fr: voir plus, voir tout, en savoir plus, lire la suite, cliquez ici
    es: ver más, ver todo, leer más, más información
    it: vedi tutto, leggi tutto, scopri di più, clicca qui
    nl: meer, lees meer, bekijk alles, meer informatie, klik hier
    pt: ver mais, ver tudo, saiba mais, clique aqui

  # Words of class names.
  unseen_marks: sr only, visually hidden, screen reader, offscreen
  site_marks: homelink, logo, site title, site name, blog title, blog name, branding, site description
  kicker_marks: >-
    kicker, overline, topline, dachzeile, eyebrow, surtitre, antetitulo, subtitle, subline, subheadline, subheading, supertitle,
    pretitle, toptitle, small, time, badge, label, category, sr only, visually hidden, screen reader
  current_price_marks: sale, special, new, now, current, final, reduced, promo, offer, actual, discounted
  other_price_marks: >-
    shipping, delivery, versand, saving, save, economy, unit price, price unit, per unit, base price, grundpreis, monthly, installment,
    instalment, financing, credit, deposit, fee, mini cart, cart total, basket, ecotax
  buy_marks: add to cart, add to basket, add to bag, buy now, buy box, buy button
  update_marks: modified, last update, updated date, date updated, updated on
  credit_marks: blockquote, figcaption, caption, credit, copyright, comment author, comment meta, comment date, photographer, review author, reviewer, review date

  # Words beside an amount that is not the item's price.
  before_other_price:
    en: save, saving, savings, shipping, delivery, postage, over, above, spend, deposit, fee, warranty, up to, worth, or, reduced from, invoice
    de: sparen, gespart, ersparnis, versand, versandkosten, lieferung, versandkostenfrei, grundpreis, zzgl, pfand, monatlich, bisher, vorher
    fr: économisez, économie, livraison, frais de port, dont, éco part, avant
    es: ahorra, ahorras, ahorro, envío, antes, cuotas
    it: risparmi, risparmia, spedizione, listino, invece di, anziché
    nl: bespaar, verzending, verzendkosten, bezorging
    pt: poupe, economize, frete, portes, entrega, parcelas
    others: dostawa, oszczędzasz, doprava, ušetříte, dostava, доставка, экономия
  after_other_price:
    en: off, shipping, delivery, per month, per mo, a month, per kg, per 100, per l, per litre, per liter, discount, cashback
    de: versand, versandkosten, rabatt, gespart, pro monat, per monat, mtl, monatlich, gutschein, per 1
    fr: de réduction, de remise, par mois, per mois, d'achat, offerts
    es: de descuento, al mes, per mes
    it: di sconto, al mese, per mese
    nl: korting, per maand, verzendkosten
    pt: de desconto, por mês, per mês, sem juros
    others: miesięcznie, měsíčně, в месяц


