# Kinds of document, by which a document finds its contract. Before `|` stand the names that a title or a page's
# markup gives the kind; the synonyms of the first count too. After it stand words that few other kinds have.
lists:
  document_kinds:
    - invoice | due date = payment terms = remit to = zahlungsziel = rechnungsdatum = date d'échéance = fecha de vencimiento = vervaldatum
    - >-
      receipt = cash bill = cash sale = sales slip | cashier = change = cash = tendered = served by = rounding = come again = kassierer
      = rückgeld = gegeben = caisse = rendu = espèces = cajero = efectivo = cambio = contanti = resto = wisselgeld = contant = troco
    - credit note
    - payment reminder
    - pro forma
    - quote
    - order = purchase order = bestellung = bon de commande = pedido = ordine = bestelling = encomenda
    - order confirmation
    - delivery note
    - remittance advice = payment advice = zahlungsavis = avis de paiement = aviso de pago = avviso di pagamento = betalingsspecificatie
    - >-
      statement = account statement = bank statement = kontoauszug = auszug = relevé de compte = extracto = estratto conto = rekeningafschrift = extrato | opening balance
      = closing balance = previous balance = brought forward = withdrawals = deposits = kontoauszug = kontostand = alter saldo
      = neuer saldo = buchungstag = buchungstext = verwendungszweck = ancien solde = nouveau solde = saldo anterior
      = saldo inicial = saldo final = saldo iniziale = saldo finale = beginsaldo = eindsaldo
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
    - >-
      article = news article = blog posting = blog post = news story | read more = leave a comment = posted by = min read = weiterlesen
      = kommentare = kommentar = lire la suite = commentaires = leer más = comentarios = commenti = lees meer = reacties
    - >-
      product | add to cart = add to basket = buy now = in stock = out of stock = in den warenkorb = auf lager = ajouter au panier
      = en stock = añadir al carrito = comprar = aggiungi al carrello = in winkelwagen = op voorraad
    - recipe = rezept = recette = receta = ricetta = recept = receita | ingredients = servings = prep time = zutaten = ingrédients
    - email = e-mail = mail
  # In a title, they say that the document is not the kind that it names, or not yet, or no longer.
  disowning_words: >-
    not, draft, cancelled, canceled, void, voided, specimen, keine, kein, entwurf, storniert, stornierte, pas, brouillon, annulé, annulée,
    borrador, anulada, non, bozza, annullata, geen, geannuleerd, geannuleerde, não, rascunho, cancelada
