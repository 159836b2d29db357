# For fields that no concept covers: words that a label may use in place of those in a field's name.
# Plurals and the endings -ed, -ing, -ion and -ment need no entry of their own.
lists:
  label_synonyms:
    - start = begin = beginning = commence = from = first = effective = inception = opening
    - end = finish = to = until = thru = through = last = closing = expiry = expiration = expires
    - arrival = arrive = arrives = check in = eta
    - departure = depart = departs = check out = etd
    - origin = from = loading = departure = source
    - destination = dest = to = discharge = arrival
    - expected = estimated = est = scheduled = sched = planned = anticipated = projected
    - required = needed = need = must = requested = req = mandatory
    - ship = shipped = despatch = dispatch = sent
    - delivery = deliver = drop off = required by = needed by = arrives by
    - pickup = pick up = collection = collect
    - pay = paid = payment = pmt = remitted
    - create = open = raised = logged = entered
    - order = ord = placed
    - purchase order = po = p o
    - booking = reservation = confirmation = conf
    - agreement = contract
    - statement = stmt
    - ticket = case = incident
    - journey = travel = trip
    - violation = contravention = offence = offense = infringement
    - customer = cust = client = buyer = renter = hirer = account holder = subscriber = member
    - supplier = vendor = seller
    - employee = worker = staff = associate = contractor
    - insured = policyholder = policy holder
    - requester = requestor = caller = reporter = requested by = reported by
    - assignee = assigned to = handler
    - agent = broker
    - main = primary = lead = principal
    - product = item = article = goods = material = merchandise
    - equipment = asset = machine
    - vehicle = car = truck
    - plate = registration = reg
    - location = site = place = venue
    - package = parcel = carton = piece = pcs = pkg
    - quantity = qty
    - number = no = nr = num
    - weight = wt
    - backorder = back order = b o
    - complete = finish = closed = done
    - technician = tech = engineer
    - hours = hrs
    - regular = reg = standard = basic = normal
    - overtime = ot
    - cost = charge = fee = price
    - rent = rental = hire = lease
    - fine = penalty
    - deductible = excess
    - outstanding = unpaid = remaining = owing = owed
    - balance = bal
    - ytd = year to date = td
    - annual = yearly = per year = per annum
    - monthly = per month = month
    - weekly = per week = week
    - daily = per day
    - term = duration = length = period
    - frequency = cycle = interval
    - renew = renewal
    - auto = automatic = automatically
    - usage = used = consumption = consumed
    - spent = worked = logged
    - value = result = reading
    - hazardous = dangerous = hazmat
    - cover = coverage
    - license = licence = seat
    - comment = note = remark
    - department = dept
    - temperature = temp
    - maximum = max
    - minimum = min
  sum_words: total, sum
  # A label with one of these is about some other value of the same kind.
  distancing_words: >-
    alt, alternate, alternative, previous, prev, prior, last, former, old, original, next, other, additional, extra, external,
    parent, related, ytd, page, carried, brought, average, avg, maximum, max, minimum, min, suggested, printed, print, not, non,
    per, vorherige, letzte, ursprüngliche, précédent, précédente, prochaine, anterior, precedente, vorige, betreft,
    corrected, rectificada, originale, oorspronkelijke
