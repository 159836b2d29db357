//! Pages with no markup, about things that the vocabulary does not know.

use crate::{check, page};

fn boat(body: &str) -> String {
    page("<title>Marsh Harrier, photos and history - Wharfe Fleet - Larkfield</title>", body)
}

#[test]
fn the_subjects_name() {
    for top in [
        "<h1>Marsh Harrier</h1>",
        "<h2>Wharfe Fleet</h2><h3>Marsh Harrier</h3>",
        "<h2>Wharfe Fleet</h2><table><tr><td><b>Marsh Harrier</b></table>",
        "<div class=t1>Marsh Harrier</div>",
        "<h1>Marsh Harrier <span>[Restored]</span></h1><h2>Marsh Harrier and her sisters, a history</h2>",
    ] {
        check("Boat", &boat(top), &[("name: string", "Marsh Harrier")]);
        let described = "vessel: {type: string, description: The name of the boat}";
        check("Boat", &boat(top), &[(described, "Marsh Harrier")]);
    }
    check("Boat", &boat("<h2>Wharfe Fleet</h2>"), &[("name: string", "-")]);
    let body = "<h1>Canal Boat Register</h1><h2>Marsh Harrier</h2><p>© 2024 Canal Boat Register Ltd</p>";
    let input = format!("<!doctype html><title>Canal Boat Register - Marsh Harrier</title>{body}");
    check("Boat", &input, &[("name: string", "Marsh Harrier")]);
    let builder = "yard: {type: string, description: The name of the boat's builder}";
    check("Boat", &boat("<h1>Marsh Harrier</h1>"), &[(builder, "-")]);
}

#[test]
fn labels_and_their_values() {
    let columns = "<th>Year<th>Builder<th>A<th>B<th>C<th>D<th>E<th>F<th>G";
    let figures = "<td>2019<td>OKR<td>1<td>2<td>3<td>4<td>5<td>6<td>7";
    for (details, want) in [
        ("<table><tr><th>Built<td>1931<tr><th>Builder<td>Oak Row Yard</table>", "Oak Row Yard"),
        ("<dl><dt>Builder<dd>Oak Row Yard<dt>Beam<dd>2 m</dl>", "Oak Row Yard"),
        ("<p><b>Builder:</b> Oak Row Yard</p>", "Oak Row Yard"),
        ("<h3>Builder</h3><p>Oak Row Yard</p>", "Oak Row Yard"),
        ("<p><b>Builder</b> Oak Row Yard</p>", "Oak Row Yard"),
        ("<p><b>Builder</b> wanted for repairs</p>", "-"),
        (
            "<table><tr><td class=k>Builder<td class=v>Oak Row Yard<td class=k>Hull<td class=v>Elm<tr><td class=k>Mast<td class=v>Pine<td class=k>Sail<td class=v>Flax</table>",
            "Oak Row Yard",
        ),
        ("<p class=builder>Oak Row Yard<br>3 May 1931</p>", "Oak Row Yard"),
        ("<p>Builder: Oak Row Yard (<a href=/m>See all boats</a>)</p>", "Oak Row Yard"),
        ("<p>Builder: Oak Row Yard; second series (3 May 1931)</p>", "Oak Row Yard"),
        ("<p>Builder: Oak Row Yard (Leeds)</p>", "Oak Row Yard (Leeds)"),
        ("<p>Builder: Oak Row Yard</p><p>Beam: 2 m</p><p>Builder: Oak Row Yard, Ltd</p>", "Oak Row Yard"),
        ("<p>Builder: Oak Row Yard</p><p>Beam: 2 m</p><p>Builder: Elm Quay</p>", "-"),
        ("<aside><p>Marsh Harrier<p>Builder: Oak Row Yard<p>Beam: 2 m</aside>", "Oak Row Yard"),
        ("<aside><p>Kingfisher<p>Builder: Elm Quay<p>Beam: 2 m</aside>", "-"),
        ("<p>Builder: <a href=/b>Click here</a></p>", "-"),
        ("<p>Builder: <select><option selected>Elm Quay<option>Oak Row Yard</select></p>", "-"),
        ("<p><a href=/b>Builder</a></p><p><a href=/c>Moorings</a></p>", "-"),
        ("<h3>Builders</h3><p><a href=/b>Elm Quay</a></p><p><a href=/c>Oak Row Yard</a></p>", "-"),
        ("<p>Find your builder</p><p>Elm Quay</p>", "-"),
        ("<p>Builder: learn how to list your boats here.</p>", "-"),
        ("<p>1998 Builder</p><p>Winner of the river cup</p>", "-"),
        (&format!("<table><tr>{columns}<tr>{figures}</table>"), "-"),
    ] {
        let input = boat(&format!("<h1>Marsh Harrier</h1>{details}"));
        check("Boat", &input, &[("builder: {type: string, description: Name of the builder}", want)]);
    }
}

#[test]
fn a_label_in_other_words_than_the_fields() {
    let input = boat("<h1>Marsh Harrier</h1><p>Material of hull: Elm on oak</p><p>Beam: 2 m</p>");
    check("Boat", &input, &[("hull_material: string", "Elm on oak")]);
    let input = boat("<h1>Marsh Harrier</h1><p>Length: 12 m</p><p>Product name: Harrier</p>");
    let warranty = "warranty: {type: string, description: Length of the warranty}";
    check("Boat", &input, &[(warranty, "-"), ("material: string", "-")]);
}

#[test]
fn a_tile_has_its_figure_over_its_caption() {
    let tile = |figure, caption| format!("<div class=tile><div>{figure}</div><div>{caption}</div></div>");
    let input = boat(&format!("<h1>Marsh Harrier</h1>{}{}", tile(4, "Berths"), tile(2, "Masts")));
    check("Boat", &input, &[("berths: integer", "4"), ("masts: integer", "2")]);
}

#[test]
fn contact_details_under_the_headline_are_the_subjects() {
    let advert = "<p>Rope by the yard. Ring 01632 960111</p>";
    let input =
        boat(&format!("{advert}<h1>Marsh Harrier</h1><p>4 Mill Row<br>Harbury HB3 1TN<br>01632 960222</p>"));
    check(
        "Boat",
        &input,
        &[("phone: string", "01632 960222"), ("address: string", "4 Mill Row, Harbury HB3 1TN")],
    );
    check("Boat", &boat("<h1>Marsh Harrier</h1><p>Fax: 01632 960222</p>"), &[("phone: string", "-")]);
}

#[test]
fn markup_converts_the_unit_that_it_states() {
    let weight = r#"{"@type": "Product", "name": "Anchor", "weight": {"value": 500, "unitCode": "GRM"}}"#;
    check("Product", &page(&crate::json_ld(weight), "<h1>Anchor</h1>"), &[("weight_kg: decimal", "0.5")]);
}

#[test]
fn a_synonym_counts_beside_its_value() {
    let input =
        boat("<h1>Marsh Harrier</h1><table><tr><th>Measurements<td>12 x 2 m<tr><th>Berths<td>4</table>");
    check("Boat", &input, &[("dimensions: string", "12 x 2 m")]);
}

#[test]
fn a_headline_is_read_without_its_buttons() {
    let input = boat("<h1>Boat <span class=ident>Marsh Harrier</span><button>Copy link</button></h1>");
    check("Boat", &input, &[("name: string", "Marsh Harrier")]);
}

#[test]
fn a_postcode_is_no_part_of_the_phone_number_after_it() {
    let input = boat("<h1>Marsh Harrier</h1><p>4 Mill Row, Harbury, OR 97499 (541) 555-0132</p>");
    check("Boat", &input, &[("phone: string", "(541) 555-0132")]);
}

#[test]
fn a_sidebar_of_many_labelled_values_is_about_the_subject() {
    let sidebar = |labels: &[&str]| {
        let rows = String::from_iter(labels.iter().map(|label| format!("<p>{label}: Oak Row Yard</p>")));
        boat(&format!("<h1>Marsh Harrier</h1><aside>{rows}</aside>"))
    };
    let labels = ["Builder", "Owner", "Mooring", "Painter", "Fitter", "Keeper"];
    check("Boat", &sidebar(&labels), &[("builder: string", "Oak Row Yard")]);
    check("Boat", &sidebar(&labels[..2]), &[("builder: string", "-")]);
}

#[test]
fn a_headline_leaves_its_year_to_the_field_that_asks_for_it() {
    let fields = "contract: Boat\nfields: {name: string, year: integer}";
    let artifact = crate::support::extract(fields, boat("<h1>Marsh Harrier (1931)</h1>"));
    assert_eq!(crate::got(&artifact, "name"), "Marsh Harrier");
}

#[test]
fn only_a_generated_ending_may_follow_a_fields_name_in_a_class() {
    for (class, want) in
        [("location-5f3a9c2e7b1d", "Leeds"), ("jobLocationText", "Leeds"), ("location-map-2", "-")]
    {
        let input = crate::page("", &format!("<h1>Welder</h1><div class={class}>Leeds</div>"));
        crate::check("job", &input, &[("location: string", want)]);
    }
}

#[test]
fn a_headline_may_be_the_model_and_ends_before_a_year_of_its_own() {
    let input = boat("<h1>Marsh Harrier <span>(1931)</span></h1><p>Berth: 4</p>");
    check("Boat", &input, &[("name: string", "Marsh Harrier")]);
    let model = |last: &str| {
        let contract = format!(
            "contract: Boat\nfields: {{model: {{type: string, description: Make and model}}, berth: integer, {last}}}"
        );
        crate::got(&crate::support::extract(&contract, &input), "model")
    };
    assert_eq!(["builder: string", "make: string"].map(model), ["Marsh Harrier", "-"]);
}

#[test]
fn contact_details_stand_under_the_headline_among_links() {
    let details = "<p>4 Mill Lane, Joliet, IL 60433 <a href=/m>View map</a></p><h3>Book a trip</h3>\
                   <p>(815) 555-0142 <a href=/w>Website</a></p><p>www.harrier.example.com</p>";
    check(
        "Boat",
        &boat(&format!("<h1>Marsh Harrier</h1>{details}")),
        &[
            ("address: string", "4 Mill Lane, Joliet, IL 60433"),
            ("phone: string", "(815) 555-0142"),
            ("website: string", "www.harrier.example.com"),
        ],
    );
}

#[test]
fn a_menu_does_not_hide_the_label_of_a_list() {
    let menu = "<b>Routes</b><ul><li><a href=/a>Aire</a><li><a href=/c>Calder</a><li><a href=/d>Don</a></ul>";
    let input = boat(&format!("{menu}<h1>Marsh Harrier</h1><p>Routes: Ouse, Wharfe</p>"));
    let artifact = crate::support::extract("fields: {routes: {type: list, items: string}}", &input);
    assert_eq!(["routes[0]", "routes[1]"].map(|it| crate::got(&artifact, it)), ["Ouse", "Wharfe"]);
}

#[test]
fn a_price_that_is_described_as_the_list_price_is_that() {
    let input = boat("<h1>Marsh Harrier</h1><p class=price>MSRP: $29,345<br>Invoice: $27,290</p>");
    check(
        "Boat",
        &input,
        &[("price: {type: decimal, description: Manufacturer's suggested retail price}", "29345")],
    );
}

#[test]
fn a_sidebar_that_labels_several_fields_is_about_the_subject() {
    let contract = "fields: {builder: string, berth: integer}";
    let berth = |sidebar: &str| {
        let input = boat(&format!("<h1>Marsh Harrier</h1><div id=sidebar>{sidebar}</div>"));
        crate::got(&crate::support::extract(contract, &input), "berth")
    };
    assert_eq!(berth("<h3>Builder</h3><p>Tern Yard</p><h3>Berth</h3><p>14</p>"), "14");
    assert_eq!(berth("<h3>Builder</h3><select><option selected>Any</select><h3>Berth</h3><p>14</p>"), "-");
}

#[test]
fn a_name_may_stand_in_the_middle_of_the_title() {
    let input =
        page("<title>Sail on Marsh Harrier today - Larkfield</title>", "<div class=t1>Marsh Harrier</div>");
    check("Boat", &input, &[("name: string", "Marsh Harrier")]);
}
