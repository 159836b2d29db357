# What bank statements and companies' accounts state. The keys of a concept are explained in web.yaml.
concepts:
  opening_balance:
    types: [decimal, money]
    shape: amount
    roles: [carried, brought_forward]
    names: starting balance, beginning balance, start balance, previous balance, old balance
    specific:
      en: >-
        balance at beginning of year, balance at beginning of period, balance at beginning of month,
        balance at start of year, balance at start of period, balance at start of month,
        opening balance, beginning balance, starting balance, start balance, previous balance, old balance, balance brought forward, balance forward, balance b/f, opening cash balance
      de: >-
        alter saldo, alter kontostand, anfangssaldo, anfangsbestand, eröffnungssaldo, saldovortrag, vorheriger saldo, saldo alt, kontostand alt,
        saldo letzte abrechnung, saldo der letzten abrechnung, saldo vormonat
      fr: ancien solde, solde initial, solde précédent, solde d'ouverture, solde reporté
      es: saldo anterior, saldo inicial
      it: saldo iniziale, saldo precedente
      nl: beginsaldo, vorig saldo, oud saldo
      pt: saldo anterior, saldo inicial
    vague: balance, saldo, tagessaldo, gesamtsaldo, kontostand, solde, solde créditeur, solde débiteur
  closing_balance:
    types: [decimal, money]
    shape: amount
    roles: [carried]
    names: ending balance, end balance, final balance, new balance
    specific:
      en: >-
        balance at end of year, balance at end of period, balance at end of month,
        closing balance, ending balance, end balance, final balance, new balance, balance carried forward, balance c/f, closing cash balance,
        remaining balance
      de: neuer saldo, neuer kontostand, endsaldo, schlusssaldo, endbestand, abschlusssaldo, saldo neu, kontostand neu, saldo zu ihren gunsten
      fr: nouveau solde, solde final, solde de clôture, solde en votre faveur
      es: saldo final, nuevo saldo, saldo actual
      it: saldo finale, nuovo saldo
      nl: eindsaldo, nieuw saldo
      pt: saldo atual, novo saldo
    vague: balance, saldo, tagessaldo, gesamtsaldo, kontostand, solde, solde créditeur, solde débiteur
  amount_due:
    usual: account balance, kontostand, solde, solde débiteur

  # The columns of a statement.
  item_date:
    types: [date, datetime]
    roles: [row_date]
    names: item booking date, item transaction date, item posting date, item posted
    specific:
      en: booking date, posting date, post date, transaction date, trans date, entry date
      de: buchungstag, buchungsdatum, verbuchungsdatum
      other: date d'opération, date opération, date comptable, fecha operación, fecha de operación, data operazione, data contabile, boekdatum, boekingsdatum, data movimento, data lançamento
    usual: date, posted, datum, buchung, fecha, data
  value_date:
    types: [date, datetime]
    names: item value date
    specific: value date, wertstellung, valuta, valutadatum, date de valeur, fecha valor, data valuta, rentedatum, data valor
    vague: wert, valeur
  item_description:
    usual: >-
      transaction details, narrative, memo, verwendungszweck, buchungstext, vorgang, opération, movimiento, causale, mededelingen,
      descritivo, histórico
  item_amount:
    usual: umsatz, beträge, montante, monto, honorarios, honoraires, honorar
  item_debit:
    types: [decimal, money]
    shape: amount
    roles: [row_debit]
    names: item debits, item paid out, item money out, item withdrawal, item withdrawals
    usual: >-
      debit, debits, paid out, money out, withdrawal, withdrawals, withdrawn, outgoing, payments, soll, lastschrift, belastung, belastungen, ausgang, ausgänge, cargos, debe,
      addebiti, uscite, dare, debet, afschrijvingen, débito, débitos
  item_credit:
    types: [decimal, money]
    shape: amount
    roles: [row_credit]
    names: item credits, item paid in, item money in, item deposit, item deposits
    usual: >-
      credit, credits, paid in, money in, deposit, deposits, incoming, receipts, haben, gutschrift, gutschriften, eingang, eingänge, abono, abonos, haber,
      accrediti, entrate, avere, bijschrijvingen, crédito, créditos
  item_balance:
    types: [decimal, money]
    shape: amount
    roles: [row_balance]
    names: item running balance
    usual: balance, running balance, saldo, guthaben, kontostand, solde

  balance_sheet_date:
    types: [date]
    names: year end, reporting date, financial year end, fiscal year end
    cues: year ended, years ended, year ending
    specific: balance sheet date, bilanzstichtag, date de clôture, fecha de cierre, balansdatum
    usual: >-
      balance sheet as at, balance sheet as of, balance sheet at, balance sheet, statement of financial position as at,
      statement of financial position, bilanz zum, bilan au, balance de situación, stato patrimoniale al, balans per, balanço em
  company_number:
    specific: registered number, registered company number, registered in england and wales number, registered in england and wales no,
      registered in england number, registered in scotland number
  approval_date:
    types: [date]
    names: approved on, date approved
    specific: approval date, date of approval, date approved, approved on
    cues: >-
      approved by the board on, approved by the board of directors on, authorised by the board on, issue by the board on, issue by the board of directors on,
      approved by the director on, approved by the directors on, authorised by the director on, authorised by the directors on,
      approved these accounts on, approved these financial statements on, on behalf of the board on, signed on its behalf on,
      authorised for issue on, authorized for issue on, genehmigt am, festgestellt am, approuvé le, aprobado el, approvato il,
      goedgekeurd op, aprovado em
  fixed_assets:
    types: [decimal, money]
    names: non current assets, total fixed assets
    specific: total fixed assets, total non current assets, summe anlagevermögen
    usual: fixed assets, non current assets, anlagevermögen, actif immobilisé, activo no corriente, immobilizzazioni, vaste activa, ativo não corrente
  current_assets:
    types: [decimal, money]
    specific: total current assets, summe umlaufvermögen
    usual: current assets, umlaufvermögen, actif circulant, activo corriente, attivo circolante, vlottende activa, ativo corrente
  cash:
    names: cash at bank, cash and cash equivalents
    usual: >-
      cash at bank, cash at bank and in hand, cash in hand and at bank, cash in hand, balance at bank, cash on hand, cash and cash equivalents, liquide mittel, kassenbestand,
      disponibilités, tesorería, disponibilità liquide, liquide middelen, caixa e equivalentes de caixa
  net_current_assets:
    types: [decimal, money]
    names: working capital
    specific: >-
      net current assets, net current liabilities, net current assets liabilities, net current liabilities assets, working capital,
      nettoumlaufvermögen, fonds de roulement, fondo de maniobra, capitale circolante netto, werkkapitaal, fundo de maneio
  total_assets:
    types: [decimal, money]
    specific: total assets, bilanzsumme, summe aktiva, total de l'actif, total actif, total activo, totale attivo, totaal activa, total do ativo
  total_liabilities:
    types: [decimal, money]
    specific: total liabilities, summe verbindlichkeiten, total des dettes, total pasivo, totale debiti, totaal schulden, total do passivo
  capital_employed:
    types: [decimal, money]
    specific: capital employed, total assets less current liabilities
  net_assets:
    types: [decimal, money]
    specific: >-
      net assets, total net assets, net liabilities, net assets liabilities, net liabilities assets, total net assets liabilities,
      nettovermögen, reinvermögen, actif net, activo neto, attivo netto, netto activa, ativo líquido
  equity:
    types: [decimal, money]
    names: total equity, shareholders equity, shareholders funds, stockholders equity
    specific: total equity, total shareholders equity, total stockholders equity, total shareholders funds, total shareholder funds, total capital and reserves, total capital & reserves, summe eigenkapital
    usual: >-
      equity, shareholders equity, stockholders equity, shareholders funds, shareholder funds, shareholder's funds, shareholders fund, members funds, capital and reserves, shareholders deficit,
      eigenkapital, capitaux propres, patrimonio neto, patrimonio netto, eigen vermogen, capital próprio
  revenue:
    types: [decimal, money]
    names: revenues, turnover, total revenue, net sales
    specific: total revenue, total revenues, total net revenue, total net revenues, total net sales
    usual: >-
      revenue, revenues, net revenue, net revenues, revenue net, net sales, turnover, umsatzerlöse, chiffre d'affaires, cifra de negocios, ingresos, ricavi,
      omzet, volume de negócios, receita
  average:
    types: [decimal, money]
    names: mean
    usual: average, mean, durchschnitt, mittelwert, moyenne, promedio, gemiddelde
    roles: [sum]
  gross_profit:
    types: [decimal, money]
    specific: gross profit, rohertrag, bruttoergebnis, marge brute, beneficio bruto, utile lordo, brutowinst, lucro bruto
  operating_profit:
    types: [decimal, money]
    names: operating income
    specific: >-
      operating profit, operating income, income from operations, betriebsergebnis, résultat d'exploitation, resultado de explotación,
      risultato operativo, bedrijfsresultaat, resultado operacional
  net_income:
    types: [decimal, money]
    names: net profit, net earnings, profit after tax
    specific: >-
      net income, net income loss, net profit, net earnings, profit for the year, profit for the financial year, profit for the period,
      profit after tax, jahresüberschuss, résultat net, resultado del ejercicio, utile netto, nettowinst, resultado líquido

lists:
  # Say which way money goes: after an amount, in a column of their own, or as a header or a title. Lower case, without accents.
  money_out_words: >-
    debit, debits, dr, d, db, od, out, paid out, money out, withdrawal, withdrawals, withdrawn, outgoing, s, soll, lastschrift, belastung, belastungen, ausgang, ausgange,
    cargo, cargos, debe, addebito, addebiti, uscite, dare, af, debet, debiteur, debito, debitos
  money_in_words: >-
    credit, credits, cr, c, in, paid in, money in, deposit, deposits, incoming, h, haben, gutschrift, gutschriften, eingang, eingange,
    abono, abonos, haber, accredito, accrediti, entrate, avere, bij, crediteur, credito, creditos
  # Say that a statement's balance is owed, though it has no sign.
  debt_words: >-
    credit card statement, loan statement, mortgage statement, minimum payment due, kreditkartenabrechnung, sollsaldo, solde débiteur, saldo deudor, saldo devedor
  # In a field's description, they ask for money that goes out to be negative.
  signed_words: signed, negative, minus
  # There, these ask for a figure in the scale that it is printed in, be it thousands or millions.
  as_printed_words: printed, unscaled
  # Lead up to a statement's period.
  range_words: kontoauszug vom, auszug vom, releve du, extracto del, estratto conto dal, afschrift van, extrato de
  compared_columns: ytd, year to date, to date, cumulative, kumuliert, jahreswert, cumul, acumulado, progressivo, cumulatief
  # Of those, the ones that run up to the current period.
  to_date_columns: ytd, year to date, to date, cumulative, kumuliert, jahreswert, cumul, acumulado, progressivo, cumulatief
  current_columns: current month, this period, current period, current year, this pay, this quarter
