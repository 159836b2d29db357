//! Kinds of page that the vocabulary has no concepts for: fields find properties by their own words.

use crate::{check, json_ld, page};

#[test]
fn a_recipe_among_the_other_items_of_a_graph() {
    let input = include_str!("pages/recipe-graph.html");
    check(
        "Recipe",
        input,
        &[
            ("title: string", "Plum Crumble"),
            ("author: string", "Ines Varga"),
            ("description: string", "Plums under oats & butter."),
            ("prep_minutes: integer", "15"),
            ("cook_time_minutes: integer", "50"),
            ("total_minutes: integer", "65"),
            ("servings: integer", "6"),
            (
                "ingredients: {type: list, items: string}",
                "[2 lb plums, stoned, 1 cup oats, ½ cup baker's sugar]",
            ),
            ("steps: {type: list, items: string}", "[Halve the plums., Cover and bake.]"),
            ("rating: decimal", "4.86"),
            ("rating_count: integer", "128"),
            ("review_count: integer", "31"),
            ("cuisine: string", "British"),
            ("course: string", "Dessert"),
            ("tags: {type: list, items: string}", "[plums, crumble]"),
            ("calories: integer", "312"),
            ("protein_grams: decimal", "4.5"),
            ("fat: string", "12 g"),
            ("image_url: string", "https://hob.example/plum.jpg"),
            ("published: date", "2023-09-14"),
            ("diet: {type: enum, values: [vegan, vegetarian]}", "vegetarian"),
            ("site_name: string", "Hob & Ladle"),
            ("breadcrumbs: {type: list, items: string}", "[Home, Puddings]"),
            ("sodium_mg: decimal", "100"),
            ("rest_minutes: integer", "-"),
            ("difficulty: string", "-"),
            ("phone: string", "-"),
            ("price: decimal", "-"),
        ],
    );
    check(
        "Dish",
        input,
        &[
            ("name: string", "Plum Crumble"),
            ("author_name: string", "Ines Varga"),
            ("preparation_time: duration", "PT15M"),
            ("cooking_minutes: decimal", "50"),
            ("total_time_minutes: integer", "65"),
            ("yields: string", "6 servings"),
            ("average_rating: decimal", "4.86"),
            ("number_of_ratings: integer", "128"),
            ("calories_per_serving: decimal", "312"),
            ("directions: {type: list, items: string}", "[Halve the plums., Cover and bake.]"),
            ("category: string", "Dessert"),
        ],
    );
    check(
        "Recipe",
        input,
        &[
            ("recipe_name: string", "Plum Crumble"),
            ("total_time: {type: integer, description: Total time in minutes}", "65"),
            ("feeds: {type: integer, description: Number of servings that it makes}", "6"),
            ("ready_in_minutes: integer", "65"),
            ("ratings: {type: decimal, description: Average rating}", "4.86"),
            ("ratings_count: integer", "128"),
            ("chef: {type: string, description: Name of the recipe's author}", "Ines Varga"),
            ("active_minutes: {type: integer, description: Preparation time in minutes}", "15"),
        ],
    );
}

#[test]
fn a_recipe_in_microdata_beside_others() {
    check(
        "Recipe",
        include_str!("pages/recipe-microdata.html"),
        &[
            ("name: string", "Linsensuppe"),
            ("author: string", "kochmaus7"),
            ("prep_minutes: integer", "20"),
            ("total_minutes: integer", "70"),
            ("servings: integer", "4"),
            ("rating: decimal", "4.5"),
            ("rating_count: integer", "1204"),
            ("ingredients: {type: list, items: string}", "[250 g Linsen, 2 Möhren]"),
            ("instructions: {type: list, items: string}", "[Linsen waschen., Alles kochen.]"),
            ("cook_minutes: integer", "-"),
            ("cuisine: string", "-"),
        ],
    );
}

#[test]
fn a_recipe_without_markup() {
    check(
        "Recipe",
        include_str!("pages/recipe-plain.html"),
        &[
            ("title: string", "Barley Flatbread"),
            ("author: string", "Morag Bell"),
            ("prep_time_minutes: integer", "10"),
            ("cook_minutes: integer", "75"),
            ("servings: integer", "8"),
            (
                "ingredients: {type: list, items: string}",
                "[200 g barley flour, 1 tsp salt, 150 ml buttermilk]",
            ),
            ("instructions: {type: list, items: string}", "[Mix everything., Bake on a griddle.]"),
            ("total_minutes: integer", "-"),
            ("rating: decimal", "-"),
        ],
    );
}

#[test]
fn a_job_posting_on_a_board() {
    let input = include_str!("pages/job.html");
    check(
        "Job",
        input,
        &[
            ("job_title: string", "Senior Pump Engineer"),
            ("company: string", "Tarn Water"),
            ("description: string", "Keep our pumps running."),
            ("job_id: string", "REQ-2291"),
            ("posted_date: date", "2024-03-05"),
            ("deadline: date", "2024-04-30"),
            ("employment_type: {type: enum, values: [full_time, part_time, contract]}", "full_time"),
            ("city: string", "Duluth"),
            ("state: string", "MN"),
            ("country: string", "US"),
            ("zip: string", "55802"),
            ("salary_min: decimal", "95000"),
            ("max_salary: money", "120000.00 USD"),
            ("salary_currency: string", "USD"),
            ("salary_period: {type: enum, values: [hourly, monthly, yearly]}", "yearly"),
            ("skills: {type: list, items: string}", "[hydraulics, SCADA]"),
            ("company_logo: string", "https://tarn.example/logo.png"),
            ("street: string", "-"),
            ("salary: decimal", "-"),
            ("start_date: date", "-"),
        ],
    );
    check(
        "Vacancy",
        input,
        &[
            ("title: string", "Senior Pump Engineer"),
            ("employer: {type: object, fields: {name: string}}", "{name: Tarn Water}"),
            ("company_name: string", "Tarn Water"),
            ("location: string", "Duluth, MN, 55802, US"),
            ("closing_date: date", "2024-04-30"),
            ("job_type: string", "FULL_TIME"),
            ("currency: string", "USD"),
            ("sector: {type: string, description: The industry of the employer}", "Utilities"),
        ],
    );
}

#[test]
fn the_event_that_the_headline_names() {
    let input = include_str!("pages/event.html");
    check(
        "Event",
        input,
        &[
            ("name: string", "The Night Ferries"),
            ("start_date: date", "2025-06-21"),
            ("ends_at: datetime", "2025-06-21T23:00:00+01:00"),
            ("venue: string", "Corn Hall"),
            ("address: string", "2 Market Row, Ludlow, SY8 1AA, GB"),
            ("city: string", "Ludlow"),
            ("lat: decimal", "52.368"),
            ("performers: {type: list, items: string}", "[The Night Ferries, Ola Brandt]"),
            ("organiser: string", "Marches Live"),
            ("ticket_price: money", "22.50 GBP"),
            ("ticket_url: string", "https://gigpost.example/t/77"),
            ("sold_out: boolean", "true"),
            ("is_free: boolean", "false"),
            ("status: {type: enum, values: [scheduled, cancelled]}", "scheduled"),
            ("age_range: string", "-"),
            ("url: string", "-"),
        ],
    );
    check(
        "Concert",
        input,
        &[
            ("date: date", "2025-06-21"),
            ("start_time: time", "19:30:00"),
            ("venue_name: string", "Corn Hall"),
            ("price: decimal", "22.50"),
        ],
    );
}

#[test]
fn a_film_and_not_its_review_or_trailer() {
    check(
        "Film",
        include_str!("pages/film.html"),
        &[
            ("title: string", "Salt Harbour"),
            ("director: string", "Edda Marchetti"),
            ("cast: {type: list, items: string}", "[Noor Achterberg, Luc Pellan]"),
            ("genres: {type: list, items: string}", "[Drama, Mystery]"),
            ("runtime_minutes: integer", "112"),
            ("release_date: date", "2019-10-11"),
            ("year: integer", "2019"),
            ("rating: decimal", "7.4"),
            ("votes: integer", "18233"),
            ("age_rating: string", "PG-13"),
            ("plot: string", "A pilot's last winter."),
            ("poster: string", "https://reel.example/salt.jpg"),
            ("language: string", "French"),
            ("studio: string", "Low Tide Films"),
            ("country: string", "France"),
            ("author: string", "-"),
            ("budget: decimal", "-"),
        ],
    );
}

#[test]
fn a_book_in_rdfa() {
    check(
        "Book",
        include_str!("pages/book.html"),
        &[
            ("title: string", "A Winter of Maps"),
            ("author: string", "Petra Lindqvist"),
            ("translator: string", "Hugh Amory"),
            ("pages: integer", "344"),
            ("page_count: integer", "344"),
            ("format: string", "Paperback"),
            ("publisher: string", "Quoin Press"),
            ("publication_year: integer", "2021"),
            ("isbn: string", "9780306406157"),
            ("price: money", "11.99 GBP"),
            ("illustrator: string", "-"),
        ],
    );
}

#[test]
fn a_business_and_not_the_site_that_lists_it() {
    check(
        "Business",
        include_str!("pages/restaurant.html"),
        &[
            ("business_name: string", "Casa Tordo"),
            ("phone: string", "+351 22 555 0142"),
            ("street_address: string", "Rua do Sol 18"),
            ("postcode: string", "4000-527"),
            ("cuisine: string", "Portuguese, Seafood"),
            ("price_range: string", "$$"),
            ("longitude: decimal", "-8.607"),
            ("hours: {type: list, items: string}", "[Tu-Sa 12:00-23:00, Su 12:00-16:00]"),
            ("stars: decimal", "4.6"),
            ("num_reviews: integer", "212"),
            ("accepts_reservations: boolean", "true"),
            (
                "reviews: {type: list, fields: {author: string, rating: integer, text: string}}",
                "[{author: Mia, rating: 5, text: Fine clams.}, {author: Rui, rating: 4, text: Busy.}]",
            ),
            ("email: string", "-"),
            ("price: decimal", "-"),
        ],
    );
}

#[test]
fn software_a_course_and_a_flat() {
    let app = r#"{"@type": "MobileApplication", "name": "Tide Clock", "operatingSystem": "ANDROID", "softwareVersion": "3.10",
        "applicationCategory": "WeatherApplication", "author": {"@type": "Organization", "name": "Skerry Labs"},
        "offers": {"@type": "Offer", "price": 0, "priceCurrency": "EUR"}}"#;
    check(
        "App",
        &page(&json_ld(app), "<h1>Tide Clock</h1>"),
        &[
            ("app_name: string", "Tide Clock"),
            ("platform: string", "ANDROID"),
            ("version: string", "3.10"),
            ("category: string", "WeatherApplication"),
            ("developer: string", "Skerry Labs"),
            ("price: decimal", "0"),
        ],
    );
    let course = r#"{"@type": "Course", "name": "Soil Science", "courseCode": "GEO-210", "educationalLevel": "Beginner",
        "provider": {"@type": "CollegeOrUniversity", "name": "Wold College"},
        "hasCourseInstance": {"courseMode": "online", "courseWorkload": "PT22H", "instructor": [{"name": "Dr Ama Osei"}]}}"#;
    check(
        "Course",
        &page(&json_ld(course), "<h1>Soil Science</h1>"),
        &[
            ("code: string", "GEO-210"),
            ("level: string", "Beginner"),
            ("university: string", "Wold College"),
            ("teacher: string", "Dr Ama Osei"),
            ("workload_hours: integer", "22"),
        ],
    );
    let flat = r#"{"@type": "RealEstateListing", "name": "Bright flat by the weir", "datePosted": "2024-08-01",
        "offers": {"price": "285000", "priceCurrency": "GBP"},
        "about": {"@type": "Apartment", "numberOfBedrooms": 2, "numberOfBathroomsTotal": 1, "numberOfRooms": 4, "yearBuilt": 1931,
          "floorSize": {"@type": "QuantitativeValue", "value": 68, "unitCode": "MTK"}, "address": {"addressLocality": "Otley"},
          "additionalProperty": [{"@type": "PropertyValue", "name": "Council tax band", "value": "C"}]}}"#;
    check(
        "Property",
        &page(&json_ld(flat), "<h1>Bright flat by the weir</h1>"),
        &[
            ("asking_price: decimal", "285000"),
            ("bedrooms: integer", "2"),
            ("baths: integer", "1"),
            ("year_built: integer", "1931"),
            ("floor_area: decimal", "68"),
            ("town: string", "Otley"),
            ("council_tax_band: string", "C"),
            ("floors: integer", "-"),
        ],
    );
}

#[test]
fn a_listing_has_no_main_item_but_fills_a_list() {
    let tile = |name, price| {
        format!(r#"{{"@type": "Product", "name": "{name}", "offers": {{"price": "{price}"}}}}"#)
    };
    let markup = json_ld(&format!("[{}, {}]", tile("Oak stool", "35.00"), tile("Ash bench", "120.00")));
    check(
        "Listing",
        &page(&markup, "<h1>Seating</h1>"),
        &[
            ("price: decimal", "-"),
            (
                "products: {type: list, fields: {name: string, price: decimal}}",
                "[{name: Oak stool, price: 35.00}, {name: Ash bench, price: 120.00}]",
            ),
        ],
    );
}
