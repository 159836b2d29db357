//! Electronic invoices in the UBL and CII syntaxes.

use serde_json::json;

use crate::files::{data, fixture};

const ITEMS: &str =
    "line_items: {type: list, fields: {description: string, unit_price: {type: decimal, required: false}}}";

fn ubl(terms: &str) -> String {
    format!(
        "<Invoice><ID>QW-3318</ID><DocumentCurrencyCode>EUR</DocumentCurrencyCode>{terms}<LegalMonetaryTotal>\
         <TaxInclusiveAmount currencyID='EUR'>250.00</TaxInclusiveAmount></LegalMonetaryTotal></Invoice>"
    )
}

fn cii(lines: &str, sums: &str) -> String {
    format!(
        "<CrossIndustryInvoice><SupplyChainTradeTransaction>{lines}<ApplicableHeaderTradeSettlement>\
         <InvoiceCurrencyCode>EUR</InvoiceCurrencyCode><SpecifiedTradeSettlementHeaderMonetarySummation>{sums}\
         <GrandTotalAmount>250.00</GrandTotalAmount></SpecifiedTradeSettlementHeaderMonetarySummation>\
         </ApplicableHeaderTradeSettlement></SupplyChainTradeTransaction></CrossIndustryInvoice>"
    )
}

#[test]
fn money_has_the_invoices_currency() {
    let undeclared = ubl("").replace("<DocumentCurrencyCode>EUR</DocumentCurrencyCode>", "");
    let enveloped = format!(
        "<StandardBusinessDocument><Header><ID>9</ID></Header>{}</StandardBusinessDocument>",
        ubl("")
    );
    for file in [ubl(""), cii("", ""), undeclared, enveloped] {
        let want = json!({"currency": "EUR", "total": {"amount": "250.00", "currency": "EUR"}});
        assert_eq!(data("currency: string, total: money", &file), want, "{file}");
    }
    for name in ["invoice-ubl.xml", "invoice-factur-x.pdf"] {
        let found = data("line_items: {type: list, fields: {amount: money}}", fixture(name));
        assert_eq!(found["line_items"][1]["amount"], json!({"amount": "45.00", "currency": "EUR"}), "{name}");
    }
}

#[test]
fn tax_in_a_second_currency_is_passed_over() {
    let amounts = |name| {
        [("SEK", 560), ("EUR", 50)].map(|(code, tax)| format!("<{name} currencyID='{code}'>{tax}</{name}>"))
    };
    let totals = amounts("TaxAmount").map(|amount| format!("<TaxTotal>{amount}</TaxTotal>"));
    for file in [ubl(&totals.concat()), cii("", &amounts("TaxTotalAmount").concat())] {
        assert_eq!(data("tax: money", &file), json!({"tax": {"amount": "50", "currency": "EUR"}}), "{file}");
    }
    assert_eq!(data("tax: money", ubl(&totals[0])), json!({}));
}

#[test]
fn an_account_is_an_iban_only_if_it_looks_like_one() {
    let means = |account, bank| {
        let branch = format!("<FinancialInstitutionBranch><ID>{bank}</ID></FinancialInstitutionBranch>");
        format!(
            "<PaymentMeans><PayeeFinancialAccount><ID>{account}</ID>{branch}</PayeeFinancialAccount></PaymentMeans>"
        )
    };
    let (national, international) =
        (means("5050-1055", "SE:BANKGIRO"), means("DE89370400440532013000", "COBADEFF"));
    let fields = "iban: string, bic: string, account_number: string";
    assert_eq!(data(fields, ubl(&national)), json!({"account_number": "5050-1055"}));
    let want = json!({"iban": "DE89370400440532013000", "bic": "COBADEFF", "account_number": "5050-1055"});
    assert_eq!(data(fields, ubl(&(national + &international))), want);
}

#[test]
fn a_price_is_for_one_unit_and_a_note_is_no_item() {
    let ubl_line = |name, quantity, price, base| {
        format!(
            "<InvoiceLine><InvoicedQuantity>{quantity}</InvoicedQuantity><Item><Name>{name}</Name></Item>\
             <Price><PriceAmount>{price}</PriceAmount><BaseQuantity>{base}</BaseQuantity></Price></InvoiceLine>"
        )
    };
    let cii_line = |inside: &str| {
        format!("<IncludedSupplyChainTradeLineItem>{inside}</IncludedSupplyChainTradeLineItem>")
    };
    let priced = |name, price, base| {
        format!(
            "<SpecifiedTradeProduct><Name>{name}</Name></SpecifiedTradeProduct><SpecifiedLineTradeAgreement>\
             <NetPriceProductTradePrice><ChargeAmount>{price}</ChargeAmount><BasisQuantity>{base}</BasisQuantity>\
             </NetPriceProductTradePrice></SpecifiedLineTradeAgreement>"
        )
    };
    let about = |inside| format!("<AssociatedDocumentLineDocument>{inside}</AssociatedDocumentLineDocument>");
    let lines = [
        about("<IncludedNote><Content>Thank you</Content></IncludedNote>"),
        about("<LineStatusReasonCode>GROUP</LineStatusReasonCode>") + &priced("Hardware", "50", 1),
        priced("Hook", "40.00", 100),
        priced("Nail", "10.00", 3),
    ];
    let ubl_lines = [
        ubl_line("Thank you", 0, "0", 1),
        ubl_line("Hook", 500, "40.00", 100),
        ubl_line("Nail", 3, "10.00", 3),
    ];
    for file in [ubl(&ubl_lines.concat()), cii(&lines.map(|line| cii_line(&line)).concat(), "")] {
        let want =
            json!({"line_items": [{"description": "Hook", "unit_price": 0.4}, {"description": "Nail"}]});
        assert_eq!(data(ITEMS, &file), want, "{file}");
    }
}

#[test]
fn a_date_may_name_its_zone() {
    assert_eq!(
        data("issue_date: date", ubl("<IssueDate>2026-03-14+01:00</IssueDate>"))["issue_date"],
        "2026-03-14"
    );
}
