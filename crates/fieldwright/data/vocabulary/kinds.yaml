# Kinds of document, by which a document finds its contract. Before `|` stand the names that a title or a page's
# markup gives the kind; the synonyms of the first count too. After it stand words that few other kinds have.
lists:
  document_kinds:
    - invoice | due date = payment terms = remit to = zahlungsziel = rechnungsdatum = date d'échéance = fecha de vencimiento = vervaldatum
    - >-
      receipt = cash bill = cash sale = sales slip | cashier = change = cash = tendered = till = rounding = come again = kassierer
      = rückgeld = gegeben = caisse = rendu = espèces = cajero = efectivo = cambio = contanti = resto = wisselgeld = contant = troco
    - credit note
    - payment reminder
    - pro forma
    - quote
    - order = purchase order = bestellung = bon de commande = pedido = ordine = bestelling = encomenda
    - order confirmation
    - delivery note
    - >-
      statement = kontoauszug = auszug = relevé de compte = extracto = estratto conto = rekeningafschrift = extrato | opening balance
      = closing balance = previous balance = brought forward = withdrawals = deposits = kontoauszug = kontostand = alter saldo
      = neuer saldo = buchungstag = buchungstext = verwendungszweck = ancien solde = nouveau solde = saldo anterior
      = saldo inicial = saldo final = saldo iniziale = saldo finale = beginsaldo = eindsaldo
    - >-
      trade confirmation = contract note = dividend advice = wertpapierabrechnung = dividendengutschrift = avis d'opéré
      | isin = cusip = wkn = dividend = settlement date = trade date = withholding tax = depot = depotnummer = wertpapier
      = dividende = kurswert = quellensteuer = courtage = dividendo
    - >-
      balance sheet = statement of financial position = annual accounts = bilanz = bilan = balance de situación = stato patrimoniale
      = balans = balanço | current assets = fixed assets = net assets = share capital = capital and reserves = anlagevermögen
      = umlaufvermögen = eigenkapital = capitaux propres = patrimonio neto = eigen vermogen
    - >-
      agreement = vertrag = vereinbarung = contrat = contrato = contratto = overeenkomst | this agreement = whereas = hereby
      = hereinafter = in witness whereof = vertragsparteien = ci-après = en adelante = di seguito = hierna te noemen
    - >-
      payslip = pay stub = gehaltsabrechnung = lohnabrechnung = bulletin de paie = nómina = busta paga = loonstrook
      | gross pay = net pay = pay period = steuerklasse = nettoverdienst = salaire brut = salario base = nettoloon
    - resume = curriculum vitae = cv = lebenslauf | work experience = education = skills = berufserfahrung = ausbildung
    - job = job posting = vacancy = stellenanzeige = offre d'emploi = vacature | apply now = job type = job description = full time = salary
    - article = news article = blog posting = blog post = news story
    - product | add to cart = add to basket = in stock = in den warenkorb = ajouter au panier = añadir al carrito = in winkelwagen
    - recipe = rezept = recette = receta = ricetta = recept = receita | ingredients = servings = prep time = zutaten = ingrédients
    - email = e-mail = mail
