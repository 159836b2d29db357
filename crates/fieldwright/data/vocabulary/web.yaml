# What pages state about a product or an article.
#
# A concept takes these keys, all optional. Phrases are divided by commas, and may be grouped by language.
#   types     the field types that can hold it
#   shape     what its value looks like
#   names     what a contract may call it
#   specific  labels that mean nothing else
#   usual     its common labels
#   vague     labels that often mean something else
#   cues      phrases that lead up to it in a sentence
#   keys      endings of key paths that hold it in markup, the best first
#   marks     words of the class names and ids that mark it on a page
#   places    where it stands when it has no label
#   sums      sums of other concepts that equal it
concepts:
  price:
    types: [decimal, money]
    shape: amount
    names: selling price, current price
    usual:
      en: price, our price, sale price
      de: preis
      fr: prix
      es: precio
      it: prezzo
      nl: prijs
      pt: preço
    keys: offers.price, price
    marks: price
    places: [near_headline]
  currency:
    types: [string, enum]
    shape: currency
    names: currency code, price currency
    usual: currency, währung, devise, monnaie, moneda, divisa, valuta, moeda
    keys: offers.priceCurrency, priceCurrency
