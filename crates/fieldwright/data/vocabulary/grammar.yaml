# Words that shape a field's name and description into labels. Lower case, without accents.
lists:
  filler_words: >-
    a, an, the, of, on, in, at, to, for, from, by, with, and, or, as, is, are, was, were, be, been, that, this,
    which, who, whose, when, where, whether, how, what, it, its, itself, if, otherwise, else, per, any, each,
    der, die, das, des, dem, den, von, le, la, les, de, du, el, del, il, di, het, van, een, do, da
  negation_words: not, never, excluding, without, except, e, eg
  fallback_words: otherwise, else, failing
  # Endings and beginnings of a name that only say what type the value has.
  type_words: name, date, time, at, on, amount, value, count, text, flag, percent, pct, usd, eur, gbp, number
  # Units do that too. Those that values convert are added to these.
  unit_words: >-
    kwh, kcal, kj, milligrams, g, m, l, nm, um, ul, hz, khz, mhz, ghz, db, kpa, mpa, psi, kw, wh, mwh, volts, watts,
    kb, mb, gb, tb, bytes, kbps, mbps, gbps, rpm, px, dpi, sqft, sqm, acres, hectares, celsius, kib, mib, gib, thousands, millions, billions,
    hp, bhp, mph, kph, mpg, mah, kva, gwh, ppm, lumens, fahrenheit, gallons
  # A label may leave out such a last word of a name.
  implied_nouns: version, status
  # And one of these, where the value has a currency.
  price_nouns: price
  # The letter that labels a concept in a signature: "T:".
  initials: phone=t, phone=p, mobile=m, fax=f, email=e, website=w
  # A `model` that is described with one of these is its page's headline, unless another field is named with one.
  maker_names: name, title, make, brand, manufacturer, maker, vendor, year
  # The items of a list so named end with their host's name.
  host_nouns: hosts, servers, domains, nameservers, hostnames
  type_prefixes: is, has, num, n
  # Alone, these are too general to be a label.
  generic_words: name, names, date, day, time, number, amount, value, text, list, code, id, type, total, first, last
  date_words: date
  time_words: time
  amount_words: amount, total
  count_words: number, count, total
  name_words: name
  # At the start of a description, these ask for a name too.
  person_openings: who, person, party, company, firm, business, organisation, organization
  start_words: start, starts, starting, begin, begins, beginning, from, first, commencement, arrival, beginn, debut, inicio, inizio
  end_words: end, ends, ending, until, to, through, thru, last, stop, finish, departure, expiry, expiration, ende, fin, fine, einde, fim
  least_words: min, minimum, low, lowest, from
  most_words: max, maximum, high, highest, to
  range_words: dates, period, term, duration, range, date range, billing cycle, zeitraum, periode, periodo
  gross_words: gross, brutto, bruttobetrag, brut, bruto, lordo
  # In a total's name or description, these ask for what a gross amount comes to.
  after_charges: after fees, after charges, after commission, after deductions, net of fees, net of charges, net of commission
  # In a description, these ask for a number without its minus sign.
  unsigned_words: without a sign, without its sign, without sign, unsigned, absolute value, as a positive number, always positive, ohne vorzeichen, sans signe, sin signo
  # Periods that documents state beside the one that they are about.
  other_periods: billing, invoice, statement, insurance, option, warranty, payment, pay, tax, fiscal, report
  # A field with the first word in its name takes no label with the second.
  opposites: gross=net, gross=nett, gross=subtotal, gross=due, gross=paid, net=gross
