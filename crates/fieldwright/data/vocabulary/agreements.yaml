# What agreements state, and the words by which sentences are understood. web.yaml gives the format.
concepts:
  effective_date:
    types: [date]
    names: effective, effective from, effective on, agreement effective date, contract effective date
    specific:
      en: effective date, date of effect
      de: wirksamkeitsdatum, inkrafttreten, vertragsbeginn
      fr: date d'effet, date d'entrée en vigueur
      es: fecha de entrada en vigor, fecha efectiva
      it: data di efficacia, data di decorrenza
      nl: ingangsdatum
      pt: data de entrada em vigor, data de vigência
    usual:
      en: effective as of, effective from, effective on, effective, takes effect, take effect, into force, into effect
      de: mit wirkung zum, mit wirkung vom, wirksam ab, gilt ab, tritt am, tritt zum
      fr: prend effet, prendra effet, entre en vigueur, entrera en vigueur
      es: entra en vigor, entrará en vigor, con efectos desde, surtirá efecto
      it: entra in vigore, con decorrenza, decorre dal, ha effetto dal
      nl: gaat in op, met ingang van, treedt in werking
      pt: entra em vigor, entrará em vigor, produz efeitos
    places: [preamble]
  agreement_date:
    types: [date]
    names: contract date, signing date, signature date, date signed, signed on, execution date, lease date
    specific: agreement date, contract date, vertragsdatum, date du contrat, fecha del contrato, data del contratto,
      contractdatum, data do contrato
    fallback: dated as of
    places: [preamble]
  job_title:
    types: [string]
    names: position, job position, role
    specific: job title
    cues: position of, role of, post of, employed as, stelle als, poste de, puesto de, ruolo di, functie van, cargo de
  parties:
    types: [list]
    shape: party
    names: party names, contracting parties, contract parties, counterparties, vertragsparteien, partes, parti, partijen
    places: [preamble]
  governing_law:
    types: [string, enum]
    shape: region
    names: jurisdiction, governing state, governing jurisdiction, law
    specific: governing law, applicable law, choice of law, anwendbares recht, droit applicable, ley aplicable,
      legge applicabile, toepasselijk recht, lei aplicável
  agreement_term:
    types: [duration, integer, decimal]
    names: term, term length, contract length, contract duration, agreement duration, lease length, lease duration
    specific: contract term, lease term, initial term, laufzeit, vertragslaufzeit, durée du contrat,
      duración del contrato, durata del contratto, looptijd, prazo do contrato
    usual: term

lists:
  # --- Grammar
  determiners: >-
    a, an, the, this, that, these, such, said, its, your, our, my, his, her, their, each, der, die, das, den, dem, des,
    ein, eine, einen, einem, einer, ihr, ihre, le, la, les, l, un, une, votre, el, los, las, una, su, il, lo, het, een,
    uw, o, um, uma
  # Say that something is or costs a value.
  copulas: >-
    is, are, was, were, be, means, mean, equals, equal, amounts, totals, comes to, costs, dated, ist, sind, beträgt,
    betragen, beläuft, lautet, est, sont, sera, s'élève, es, será, asciende, ammonta, sarà, bedraagt, zijn, é, è
  of_words: of, von, vom, de, du, d, del, di, della, van, do, da
  # May stand between a field's words and its value.
  linking_words: >-
    shall, will, has, have, been, to, at, on, in, as, for, from, by, per, with, before, until, no later than,
    not later than, on or before, on or about, at least, not less than, no less than, within, amount, sum, rate, period,
    total, date, set, fixed, agreed, scheduled, made, planned, expected, payable, hereby, place, us, you, held, took, takes,
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, am, zum, ab, auf,
    bis, für, mit, sich, höhe, pro, im, à, au, par, pour, montant, somme, fixé, fixée, prévu, prévue, en, por, al, para,
    importe, cantidad, día, dal, pari, importo, fissato, op, voor, bedrag, em, no, na, valor, dia
  # Describe a value and leave it the same thing.
  qualifiers: >-
    base, basic, gross, initial, starting, prior, advance, written, paid, refundable, flat, one-time, calendar, working,
    business, brutto, schriftlich, brut, brute, bruto, bruta, lordo, écrit
  # Come before a verb.
  verb_openers: >-
    will, shall, would, can, must, to, we, i, you, they, be, been, is, are, was, were, has, have, ll, wir, wird, nous,
    sera, se, será, verrà, sarà, wij, wordt
  as_words: as, als, en qualité de, en tant que, como, in qualità di
  and_words: and, und, sowie, et, y, e, ed, en
  clause_words: and, but, or, plus, while, whereas, provided, except, unless, because, which, und, aber, oder, et, mais,
    ou, pero, maar
  denials: not, cannot, never, neither, nor, unable, won't, can't, nicht, kein, keine, pas, niet, geen, não
  conditions: if, should, in the event, in case, falls, sofern, wenn, si, qualora, indien, caso
  # Open a clause that only supposes something, wherever they stand.
  supposing_words: if, unless, in the event, in case, falls, sofern, wenn, qualora, indien
  # Say that a value has been replaced.
  former_words: >-
    previous, previously, former, formerly, old, no longer, used to be, bisherige, bisherigen, frühere, früheren, nicht mehr,
    ancien, ancienne, précédent, anterior, precedente, vorige
  # On a line under a party's name, they lead up to what it is: "as Lender".
  capacity_words: as, als, en tant que, en qualité de, como, in qualità di
  # In a definition, give one term to several parties.
  together_words: together, collectively, jointly, gemeinsam, zusammen, ensemble, conjuntamente, congiuntamente, gezamenlijk
  # A field that is named by the first word alone takes nothing from a clause with one of the others.
  other_purposes:
    - notice enter entry access inspect inspection audit visit show repairs meeting increase change changes
  # Put a value beside the thing that follows, without making it that thing: "30 days before notice".
  relative_words: before, until, from, by, with, on, to, at, within, bis, mit, ab
  # What "starts" and "ends" are about, where a field names nothing else.
  engagement_words: term, employment, position, role, job, engagement, services, subscription, membership, rental, it
  # Make a number a difference or a bound.
  change_words: >-
    increase, increases, increased, raise, raised, reduce, reduced, reduction, decrease, decreased, discount, exceed,
    exceeds, more than, erhöht, erhöhung, augmente, augmentation, aumento, verhoging
  dotted_words: >-
    inc, ltd, lda, corp, co, mr, mrs, ms, dr, prof, st, no, nr, jr, sr, sra, ph, vs, approx, ca, bzw, sig, dhr, mevr, jan,
    feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec
  # A point between a number and one of these ends no sentence.
  ordinal_nouns: januar, februar, märz, april, mai, juni, juli, august, september, oktober, november, dezember

  # A sentence need not repeat these words of a field's name.
  measure_words: period, length, duration, rate, sum, total, percentage, datum, betrag, montant, fecha, data
  percent_words: rate, percent, percentage, pct, share, interest, discount, commission, satz, taux, tasa, tasso
  # A value that is stated for one of these periods is not the value for another. Their synonyms count too.
  period_families: hourly, daily, weekly, monthly, quarterly, annual

  # --- Names
  honorifics: mr, mrs, ms, mx, miss, dr, prof, herr, herrn, frau, monsieur, madame, mme, don, doña, sr, sra, sig, signor,
    signora, dhr, mevrouw, mevr, de heer, la société, la società, la sociedad, firma
  name_particles: of, of the, de, de la, del, della, di, da, do, dos, du, van, van der, van den, van de, von, ter, bin,
    der, den, la, le, ten, al, el, zu
  name_endings: jr, sr, ii, iii, iv
  degrees: phd, md, esq, cpa, cfa, dds, dvm, do, jd, llb, mba, mph, msc, bsc, ma, ms, ba, rd, rdn, rn, np, pa, pe, obe, mbe
  # After "and", these go on with the name of a firm.
  firm_words: co, company, sons, associates, partners, trust, savings, loan, söhne, fils, cie, hijos, figli, zonen
  # End the name of a business that has no legal form.
  business_words: bank, bancorp, group, holdings, partners, partnership, limited partnership, trust, association,
    university, fund
  party_roles: >-
    company, corporation, employer, employee, executive, director, associate, consultant, contractor, client, customer,
    supplier, vendor, provider, buyer, purchaser, seller, landlord, tenant, lessor, lessee, licensor, licensee, lender,
    borrower, recipient, discloser, receiving party, disclosing party, counterparty, participant, investor, party,
    parties, you, we, undersigned, bank, parent, vermieter, vermieterin, mieter, mieterin, arbeitgeber, arbeitnehmer,
    arbeitnehmerin, arrendadora, arrendataria, auftraggeber,
    auftragnehmer, bailleur, locataire, prestataire, arrendador, arrendatario, cliente, locatore, conduttore,
    verhuurder, huurder, senhorio, inquilino
  # Capitalised, but no part of a name.
  not_names: >-
    whereas, witnesseth, recitals, name, print, printed, title, date, dated, signature, signed, address, its, page,
    exhibit, annex, appendix, attachment, schedule, section, article, attention, attn, illegible, confidential, affiliates, subsidiaries,
    representatives, board, accepted, witness, dba, directors, officers, employees, shareholders, stockholders,
    committee, general partner, phd, md, esq, cpa
  offices: >-
    title, its, president, ceo, cfo, coo, chief, officer, chairman, chair, counsel, secretary, treasurer, manager,
    managing, vp, svp, evp, authorized, authorised, geschäftsführer, gérant, directeur,
    editor, writer, reporter, correspondent, columnist, journalist, photographer, analyst, redakteur, redakteurin,
    korrespondent, korrespondentin, journaliste, corresponsal
  # The name after one of these is not a party of its own.
  relation_words: >-
    dba, d/b/a, doing business as, trading as, fka, f/k/a, formerly, known as, subsidiary of, affiliate of, division of,
    including, represented by, c/o, vertreten durch, représentée par, representada por, rappresentata da
  naming_words: >-
    hereinafter, hereafter, herein, referred to, called, collectively, together, nachfolgend, im folgenden, nachstehend,
    ci-après, dénommé, dénommée, en adelante, di seguito, hierna, te noemen, doravante, designado, designada

  # --- Agreements
  instruments: >-
    agreement, contract, lease, letter, deed, licence, license, amendment, addendum, undertaking, memorandum, tenancy,
    nda, vertrag, vertrags, vertrages, vereinbarung, mietvertrag, arbeitsvertrag, dienstleistungsvertrag,
    geheimhaltungsvereinbarung, mietverhältnis, contrat, accord, bail, convention, contrato, acuerdo, contratto,
    accordo, overeenkomst, huurovereenkomst, arbeidsovereenkomst, acordo
  this_words: this, dieser, diese, dieses, diesen, ce, cet, présent, présente, este, presente, questo, deze, dit
  between_words: between, among, amongst, zwischen, entre, tra, fra, tussen, ondergetekenden, reunidos
  party_headings: parties, the parties, vertragsparteien, partes, parti, partijen
  # Lead up to the name of a party.
  side_words: >-
    de una parte, de otra parte, por una parte, por otra parte, de otra, einerseits, andererseits, da una parte,
    dall'altra parte, de um lado, de outro lado, les soussignés, de ondergetekenden
  # Say that an agreement is made.
  making_words: >-
    made, entered, dated, executed, signed, effective, concluded, geschlossen, abgeschlossen, conclu, conclue, fait,
    celebrado, celebra, stipulato, concluso, gesloten, aangegaan
  # End the list of parties.
  recital_words: >-
    whereas, recitals, witnesseth, background, now therefore, agree, agrees, it is agreed, in consideration, präambel,
    wird folgender, wird folgendes, il a été convenu, exponen, acuerdan, premesso, si conviene, komen overeen,
    considerando
  closing_words: >-
    in witness whereof, accepted and agreed,
    agreed and accepted, acknowledged and agreed, confirmed and agreed, very truly yours, yours sincerely, sincerely,
    ort datum, unterschrift, fait à, en prueba de conformidad, letto confermato, aldus overeengekomen
  # Close an agreement where the agreement itself is their object.
  executed_words: have executed, has executed, have signed, has signed, duly executed, hereby execute
  signature_dates: date, dated, execution date, datum, fecha, data
  birth_words: born, geboren, geb, né, née, nacido, nacida, nato, nata, nascido, nascida
  witness_words: witness, attest, zeuge, témoin, testigo, testimone, getuige, testemunha
  signing_for: by, für, pour, por, namens
  letter_openings: dear, ladies and gentlemen, gentlemen, sehr geehrte, sehr geehrter, estimado, estimada, gentile, geachte,
    prezado, prezada
  # Stand for a party that is not named.
  person_words: individual, person, employee, member, officer, signatory
  # Stands for the person who signs.
  signer_words: i, undersigned, ich, je soussigné, je soussignée, yo, sottoscritto, ondergetekende, eu

  # --- How long an agreement lasts
  lasting_words: >-
    term, terminate, terminates, expire, expires, end, ends, ending, continue, continues, remain, remains, last, lasts,
    run, runs, valid, in effect, in force, be effective, duration, lapse, cease, covers, shall govern, laufzeit, dauer, läuft, endet, gilt,
    durée, expire, duración, vigencia, vigente, durata, looptijd, duur, aangegaan, prazo, duração, vigora
  obligation_words: >-
    obligations, obligation, restrictions, covenants, provisions, terms, duties, undertakings, pflichten,
    verpflichtungen, obligaciones, obblighi, verplichtingen, obrigações
  under_words: under, aus, au titre, bajo, ai sensi, uit
  here_words: hereunder, herein, hereof
  # A length of time in a sentence with one of these is not the agreement's own.
  other_period_words: >-
    solicit, compete, hire, survive, survives, renew, renews, renewed, renewal, extended for, successive,
    additional, within, notice, probation, probationary, warranty, verlängert, kündigungsfrist, frist, probezeit,
    préavis, renouvelé, preaviso, prorrogará, preavviso, rinnova, opzegtermijn, verlengd, aviso
  during_words: during, throughout, während, pendant, durante, tijdens
  after_words: after, following, from, nach, après, à compter, después, desde, dopo, dalla, na, vanaf, após
  # The day on which an agreement starts.
  outset_words: >-
    date hereof, date of this, date first, date set forth, date written, date above, effective date, commencement,
    start date, execution, signing, signature, hereof, this agreement, this letter, such date, that date, unterzeichnung,
    vertragsbeginn, firma, ondertekening, assinatura
  anniversary_words: anniversary, jahrestag, anniversaire, aniversario, anniversario

  # --- Which law governs
  law_words: law, laws, recht, rechts, gesetze, droit, loi, lois, ley, leyes, derecho, legislación, legge, diritto, wet,
    lei, leis, direito, legislação
  governing_words: >-
    govern, governs, governed, governing, construed, interpreted, enforced, resolved, determined, controlled, apply, applies, choice of, agreement is subject to, contract is subject to, unterliegt, gilt, anwendung, régi, régie, soumis, soumise, rige, regirá, regolato,
    disciplinato, van toepassing, beheerst, regido, rege, regulado
  # Branches of law that apply whichever law governs.
  special_laws: securities, gaming, export, tax, procedural, antitrust, privacy, protection, patent, copyright, bankruptcy
  founding_words: organized, organised, incorporated, existing, formed, registered, established, chartered, standing
  region_kinds: state of, commonwealth of, province of, republic of, kingdom of, canton of, territory of, emirate of
  # The name that is reported, then others by which sentences know it.
  regions:
    states: >-
      Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia, Florida,
      Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts,
      Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico,
      New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Puerto Rico, Rhode Island,
      South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin,
      Wyoming, Alberta, British Columbia, Manitoba, New Brunswick, Newfoundland and Labrador, Nova Scotia, Ontario,
      Prince Edward Island, Quebec, Saskatchewan, New South Wales, Queensland, South Australia, Tasmania, Victoria,
      Western Australia, England|English, England and Wales|England Wales, Scotland|Scots|Scottish, Northern Ireland
    countries: >-
      Argentina, Australia|Australian, Austria|Austrian|Autriche|Oostenrijk|Österreich|österreichisches|österreichischem,
      Belgium|Belgian|Belgien|België|Bélgica|Belgio|Belgique|belge|Belgisch, Bermuda, Brazil|Brazilian|Brasil|brasileira|brasileiras|brasileiro,
      British Virgin Islands, Canada|Canadian, Cayman Islands, Chile, China|Chinese|PRC, Colombia, Cyprus,
      Czech Republic|Czech, Denmark|Danish, Estonia, Finland|Finnish, France|French|Frankreich|Francia|Frankrijk|França|français|française,
      Germany|German|Allemagne|Alemania|Germania|Duitsland|Alemanha|Deutschland|deutsches|deutschem|deutsche|allemand, Greece|Greek, Hong Kong, Hungary, India|Indian,
      Indonesia, Ireland|Irish, Israel|Israeli, Italy|Italian|Italien|Italie|Italia|italiana|italiano, Japan|Japanese, Kenya,
      Luxembourg|luxembourgeois, Malaysia, Malta, Mexico|Mexican|mexicana|mexicanas,
      Netherlands|Dutch|Niederlande|Pays-Bas|Países Bajos|Paesi Bassi|Nederland|Nederlands|Nederlandse, New Zealand, Nigeria, Norway|Norwegian, Philippines,
      Poland|Polish, Portugal|Portuguese|portuguesa|português, Romania, Russia|Russian, Saudi Arabia, Singapore,
      South Africa, South Korea|Korea|Korean, Spain|Spanish|Spanien|Espagne|Spagna|Spanje|Espanha|España|española|españolas|español, Sweden|Swedish,
      Switzerland|Swiss|Suiza|Svizzera|Zwitserland|Schweiz|Schweizer|schweizerisches|schweizerischem|suisse|svizzero, Taiwan, Thailand, Turkey,
      Ukraine, United Arab Emirates, United Kingdom|Großbritannien|Royaume-Uni|Reino Unido|Regno Unito, United States|United States of America, Vietnam
  # Where one of these is named beside its own state, the state is meant.
  federations: United States, Canada, Australia
