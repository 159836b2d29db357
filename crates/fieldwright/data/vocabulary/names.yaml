# Words by which the name of a business and a postal address are known.
lists:
  # Before a year under a firm's name.
  founded_words: since, est, established, founded, seit, gegründet, depuis, desde, dal, sinds
  # After a firm's name at the foot of a page, these say that the page is its own.
  registered_words: registered in, registered office, incorporated in, sitz der gesellschaft, au capital de, siège social, inscrita en, sede legale, statutair gevestigd
  # Case, points and spaces do not matter: `sa` finds "S.A." too.
  legal_forms:
    en: >-
      ltd, limited, inc, incorporated, corp, corporation, co, company, llc, llp, lp, plc, pllc, pty, pty ltd, pte,
      pte ltd, pvt, pvt ltd, private limited, co ltd, limited liability company, ulc, dac, cic
    de: gmbh, mbh, ag, kg, ohg, gbr, ug, ug haftungsbeschränkt, kgaa, gmbh co kg, gmbh co ohg, ag co kg, se, ev, ek, eg, ges mbh
    fr: sa, sas, sasu, sarl, eurl, eirl, snc, scop, sprl, sàrl, selarl, asbl
    es: sl, slu, sau, sa de cv, s de rl, s de rl de cv, s coop
    it: spa, srl, srls, sapa
    nl: bv, nv, vof, bvba, cvba, vzw
    pt: lda, ltda, eireli, unipessoal lda
    other: ab, asa, a/s, aps, oy, oyj, sp z oo, sro, kft, zrt, doo, kk, sdn bhd, bhd, berhad, s/b, plt, tbk, fze, fzco
  # Common in the names of businesses, and rare in those of people.
  trade_words:
    en: >-
      enterprise, enterprises, trading, traders, services, service, solutions, systems, group, holdings, industries,
      partners, management, manufacturing, associates, consulting, studio, agency, media, marketing, engineering, electrical, electronics, hardware,
      supplies, supply, stationery, books, bookstore, store, stores, shop, mart, market, supermarket, grocer, grocery,
      pharmacy, clinic, restaurant, cafe, coffee, bistro, bakery, kitchen, bar, pub, grill, food, foods, hotel, inn, motor,
      motors, auto, garage, centre, center, international, brothers, sons, retail, wholesale, logistics, printing, parking,
      distributors, distribution, partnership, products, equipment, machinery, technologies, construction, contractors,
      properties, developments, investments, laboratories
    other: >-
      apotheke, bäckerei, markt, gasthaus, boulangerie, pharmacie, brasserie, farmacia, restaurante, supermercado,
      ristorante, trattoria, pizzeria, bakkerij, padaria, restoran, kedai, perniagaan, syarikat, pasaraya, toko
  # Stand before the name of the business behind a brand.
  owner_leads: owned by, operated by, managed by, sold by, verkauft von, vendu par, vendido por, venduto da, verkocht door, trading as, inhaber, inh
  # A field that is named for the first word of a group asks for a business or a public body. Any of the words in a name shows it to be one.
  bodies:
    - insurer = insurance = assurance = assurances = versicherung = verzekeringen = seguros = assicurazioni
    - bank = banque = banco = banca = sparkasse
    - lender = loan = loans = mortgage = lending
    - lab = laboratory = laboratories = labor = laboratoire = laboratorio = pathology
    - university = college = universität = université = universidad = università = universiteit
    - airline = airlines = airways
    - laboratory = laboratories = lab = labor = laboratoire = laboratorio = pathology
    - organisation, organization, union, society, college, school, hospital, clinic, pharmacy, court, council, association, charity, institution, agency, authority, company, firm, provider, utility, carrier, broker, garage
  # After a body's word, these show a business that only deals with such bodies: "Tern Insurance Brokers".
  go_betweens: broker, brokers, brokerage, agency, agents, advisers, advisors, services, makler, courtage, correduría
  # In a field's name or description, these say that it asks for whoever wrote the document.
  issuing_words: issuing, issued the, issued this, issues the, issuer, sender, sent the, sent this, sending the, wrote the, notifying
  # What fields for the parts of an address are called: the street, the town, the postcode, the state, the country and a second line.
  address_parts:
    - street = street address = address line 1 = address line1 = address1 = line1 = strasse = rue = calle = straat
    - city = town = locality = ort = stadt = ville = ciudad = citta = plaats = woonplaats = cidade
    - postcode = post code = postal code = zip = zip code = plz = postleitzahl = code postal = codigo postal = cep = cap = cp
    - state = province = region
    - country = land = pays = pais
    - address line 2 = address line2 = address2 = line2 = street2
  # Before "address", these leave it that of whoever the document is about.
  home_words: home, residential, mailing, postal, correspondence, current, permanent, street, supply, service
  # Close a letter, over the name of whoever signs it.
  letter_closings: >-
    regards, sincerely, faithfully, best wishes, grüße, grüßen, grüsse, gruß, cordialement, salutations, atentamente, saludos, saluti, groet, groeten, cumprimentos
  # Stand before a name that is not the issuer's own.
  other_name_leads: formerly known as, formerly, licensee of, franchisee of, member of, subsidiary of, powered by, c/o
  street_words:
    en: >-
      street, st, road, rd, avenue, ave, boulevard, blvd, lane, ln, drive, dr, way, court, ct, place, pl, square, sq,
      terrace, close, crescent, highway, hwy, parkway, pkwy, row, quay, wharf, park, estate, plaza, mall, tower, building,
      bldg, house, suite, ste, unit, floor, flr, level, lot, block, blk, po box
    de: straße, str, weg, platz, allee, gasse, ring, ufer, damm, postfach
    fr: rue, av, bd, chemin, impasse, allée, quai, route, cours, bp, cedex, zi, zac
    es: calle, c/, avenida, avda, paseo, carrera, carretera, camino, polígono, apartado
    it: via, viale, piazza, corso, largo, vicolo, strada
    nl: straat, laan, plein, gracht, kade, postbus
    pt: rua, travessa, praça, estrada, rodovia, alameda
    ms: jalan, jln, lorong, lebuh, lebuhraya, persiaran, taman, tmn, bandar, kawasan, kampung, seksyen, tingkat, wisma, bangunan, menara
  street_endings: strasse, str, weg, platz, allee, gasse, ring, ufer, damm, straat, laan, plein, gracht, kade, singel, gatan, vej
  # Open the line that names a letter's reader.
  forms_of_address: >-
    mr, mrs, ms, mx, miss, messrs, attn, attention, fao, herr, herrn, frau, eheleute, familie, an die, an den, an das, z hd, monsieur, madame, mme,
    à l'attention de, sr, sra, exmo, exma, exmos, egr, gent, sig, dhr, mevr, t a v, aan
  # Open a line of a letterhead that is neither name nor address.
  greeting_words: >-
    welcome, thank, thanks, dear, hello, copy, duplicate, original, reprint, official, simplified, guest check, paid,
    open, opening hours, willkommen, danke, vielen dank, sehr geehrte, kopie, bienvenue, merci, gracias, grazie, bedankt, obrigado
