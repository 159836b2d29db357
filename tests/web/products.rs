//! Shop pages.

use fieldwright::{Contract, Extractor};

use crate::{check, got, json_ld, page};

fn tiles() -> String {
    let tile = |(name, price)| format!("<li class=tile><a href=/p>{name}</a><p class=price>{price}</p>");
    format!("<ul>{}</ul>", [("Mug", "£6.00"), ("Jug", "£14.00"), ("Tray", "£21.00")].map(tile).concat())
}

#[test]
fn the_price_that_is_shown() {
    for (offer, want) in [
        ("<p class=price>£64.90</p>", "64.90"),
        ("<p>£64.90</p>", "64.90"),
        ("<p><del>£80.00</del> £64.90</p>", "64.90"),
        ("<p><span class=price-old>£80.00</span><span class=price>£64.90</span></p>", "64.90"),
        ("<p><span style='text-decoration:line-through'>£80.00</span> <b>£64.90</b></p>", "64.90"),
        ("<p class=price>Was £80.00</p><p class=price>Now £64.90</p>", "64.90"),
        ("<p class=regular-price>£80.00</p><p class=sale-price>£64.90</p>", "64.90"),
        ("<p>Save £15.10</p><p>£64.90</p><p>Delivery £3.95</p>", "64.90"),
        ("<p>£5.41/month</p><p>£64.90</p>", "64.90"),
        ("<p class=price>£64.90</p><p class=price>£54.08 ex VAT</p>", "64.90"),
        ("<p class=price><span class=sign>£</span><span class=units>64</span><sup>90</sup></p>", "64.90"),
        (
            "<div class=price><div class=a>1.064</div><div class=b>,90</div><div class=c>€</div></div>",
            "1064.90",
        ),
        ("<p class=price>64<sup>€90</sup></p>", "64.90"),
        ("<p class=price>64,- €</p>", "64"),
        ("<p class=price>£54.08 ex VAT</p><p class=price>£64.90 inc VAT</p>", "-"),
        ("<p class=price><span class=now>£50</span><span class=then>£60</span></p>", "50"),
        ("<aside><p class=price>£64.90</p><button class=add-to-cart>Buy</button></aside>", "64.90"),
        ("<p>Holds 1 cup</p>", "-"),
        ("<p>No longer sold.</p>", "-"),
        ("<p>No longer sold.</p><div class=related><p class=price>£12.00</p></div>", "-"),
    ] {
        let body =
            format!("<main><h1>Copper kettle</h1>{offer}<button>Add</button><h2>More</h2>{}</main>", tiles());
        check("Product", &page("<title>Copper kettle</title>", &body), &[("price: decimal", want)]);
    }
}

#[test]
fn markup_and_text_check_each_other() {
    let offer = |price| format!(r#"{{"@type": "Offer", "price": "{price}", "priceCurrency": "GBP"}}"#);
    for (offers, shown, want) in [
        (offer("64.90"), "£64.90", "64.90"),
        (offer("64.90"), "Ask us", "64.90"),
        (format!("[{}, {}]", offer("49.00"), offer("64.90")), "£64.90", "64.90"),
        (format!("[{}, {}]", offer("49.00"), offer("64.90")), "Choose a size", "-"),
        (offer("0.00"), "£64.90", "64.90"),
        (offer("6490"), "£64.90", "64.90"),
        (offer("59.00"), "£64.90", "-"),
        (offer("80.00"), "<del>£80.00</del> £64.90", "64.90"),
    ] {
        let markup =
            json_ld(&format!(r#"{{"@type": "Product", "name": "Copper kettle", "offers": {offers}}}"#));
        let input = page(&markup, &format!("<h1>Copper kettle</h1><p class=price>{shown}</p>"));
        check("Product", &input, &[("price: decimal", want)]);
    }
}

#[test]
fn codes_by_label_class_name_or_script() {
    let variants = json_ld(
        r#"{"@type": "Product", "name": "Copper kettle", "offers": [{"sku": "CK-208-S"}, {"sku": "CK-208-L"}]}"#,
    );
    for (head, body, sku) in [
        ("", "<p>Artikel-Nr.: CK-208</p>", "CK-208"),
        ("", "<table><tr><th>Weight<td>1 kg<tr><th>Product code<td>CK-208</table>", "CK-208"),
        ("", "<span class=product-sku>CK-208</span>", "CK-208"),
        ("<script>view({sku: 'CK-208'})</script>", "", "CK-208"),
        (
            "<link rel=canonical href=https://shop.example/kettle-77120>",
            "<i data-product-id='55001'></i><i data-product-id='77120'></i>",
            "77120",
        ),
        ("", "<i data-product-id='55001'></i><i data-product-id='77120'></i>", "-"),
        (
            "<link rel=canonical href=https://shop.example/55001/kettle-77120>",
            "<i data-sku='55001'></i><i data-sku='77120'></i>",
            "-",
        ),
        ("<link rel=canonical href=https://shop.example/kettle-p77120.html>", "", "77120"),
        ("", "<input value='77120' type=hidden name='ProductId'>", "77120"),
        (&*variants, "<p>Ref: CK-208</p>", "CK-208"),
        (&*variants, "", "-"),
        ("", "<aside><p>SKU: JG-4</p></aside>", "-"),
    ] {
        check(
            "Product",
            &page(head, &format!("<h1>Copper kettle</h1><p>£64.90</p>{body}")),
            &[("sku: string", sku)],
        );
    }
}

#[test]
fn meta_tags_alone() {
    let head = "<title>Copper kettle | Larkfield</title><meta property=og:site_name content=Larkfield>\
        <meta property=og:title content='Copper kettle | Larkfield'><meta property=product:brand content=Hearthware>\
        <meta property=product:price:amount content=1.299><meta property=product:price:currency content=KWD>\
        <meta property=product:availability content=oos>";
    check(
        "Product",
        &page(head, "<div id=app></div>"),
        &[
            ("name: string", "Copper kettle"),
            ("price: money", "1.299 KWD"),
            ("brand: string", "Hearthware"),
            ("in_stock: boolean", "false"),
            ("gtin: string", "-"),
        ],
    );
}

#[test]
fn the_built_in_contract() {
    let body = "<main itemscope itemtype=https://schema.org/Product><h1 itemprop=name>Copper kettle</h1>\
        <p itemprop=brand itemscope itemtype=https://schema.org/Brand><b itemprop=name>Hearthware</b></p>\
        <p itemprop=offers itemscope><s itemprop=price content=80>£80</s> <b itemprop=price content=64.90>£64.90</b>\
        <link itemprop=availability href=https://schema.org/LimitedAvailability></p>\
        <dl><dt>SKU<dd>CK-208<dt>EAN<dd>4006381333931</dl>\
        <div itemprop=isRelatedTo itemscope><i itemprop=name>Jug</i><meta itemprop=sku content=JG-4></div></main>";
    let artifact =
        Extractor::new(Contract::builtin("product").unwrap()).unwrap().extract(page("", body).as_bytes());
    assert_eq!(
        ["name", "price", "currency", "sku", "brand", "gtin", "availability"]
            .map(|field| got(&artifact, field)),
        ["Copper kettle", "64.90", "GBP", "CK-208", "Hearthware", "4006381333931", "in_stock"]
    );
}

#[test]
fn a_price_is_no_part_of_a_code_and_not_among_other_goods() {
    for (body, want) in [
        ("<h1>Oak desk</h1><p>RM9-82477</p><p>£320.00</p>", "320.00"),
        ("<h1>Oak desk - £320.00</h1><p>Solid and heavy</p>", "320.00"),
        ("<h1>Oak desk</h1><p>Sold out</p><h2>You may also like</h2><p>Elm chair</p><p>£45.00</p>", "-"),
    ] {
        check("Product", &page("<title>Oak desk</title>", body), &[("price: decimal", want)]);
    }
}

#[test]
fn a_hidden_key_counts_only_as_a_whole() {
    let offer = "<h1>Oak Shelf</h1><p class=price>£24.00</p><button>Add to basket</button>";
    for (hidden, field, want) in [
        (r#"<input type=hidden name="brand" value="Woodly">"#, "brand: string", "Woodly"),
        (r#"<input type=hidden name="brand-id" value="B417">"#, "brand: string", "-"),
        (r#"<script>var p = {"gtin-13": "4006381333931"};</script>"#, "gtin: string", "4006381333931"),
        ("<p class=sku>Sold-out</p>", "sku: string", "-"),
    ] {
        crate::check("product", &crate::page("", &format!("{offer}{hidden}")), &[(field, want)]);
    }
}
