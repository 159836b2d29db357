//! Facts about keys, markup and styling.

/// Something that is true of a candidate found by key or on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkupFact {
    /// Its key is the field's name.
    ExactKey,
    /// Its key is the field's name in other letter case or spacing, its title or a declared label.
    SimilarKey,
    /// Its key is one that the vocabulary gives for the field's concept.
    ConceptKey,
    /// Its key is a label of the field's concept.
    LabelAsKey,
    /// It is a list whose items have the keys of the field's items.
    ItemsFit,
    /// Its key stands outside the object that holds the record.
    NestedKey,
    /// Its key, such as `name`, is one that any object may have, and this object is another.
    CommonKey,
    /// It is one of several that the rows hold for a field that takes one.
    RowsDiffer,
    /// It is the date of a mail, and the contract is about what the mail carries.
    Envelope,

    /// It is a schema.org property that the field names, in its words or near synonyms.
    Property,
    /// It is a schema.org property that fits the field only in part, or only by its description.
    LooseProperty,
    /// It is the name of the page's main item, which headlines often embellish.
    ItemName,
    /// Its item is beyond doubt the page's subject, and pages are made from such items.
    OfMainItem,
    /// It is the code of one of several variants.
    OfVariant,
    /// Its item is an article, whose markup often differs from what its readers are shown.
    OfWriting,
    /// It is a name or a title that the page does not show.
    NotShown,
    /// Its item describes the page or goes with the main item.
    SecondaryItem,
    /// Nothing shows that its item is what the page is about.
    DoubtfulItem,
    /// It is a meta tag that the field names.
    MetaTag,
    /// It is a meta tag that often holds something else.
    LooseMetaTag,
    /// It seems to hold more than the value, or the site's name in its place.
    Decorated,

    /// It is the page's main heading.
    Headline,
    /// It is a lesser heading, or text that is named as a title.
    Heading,
    /// The page's title or markup repeats it, perhaps in another time zone or unit.
    EchoedByTitle,
    /// The name of its element or attribute marks it as the field.
    Marked,
    /// A word beside it announces it: "by", "published".
    Announced,
    /// It has the look of the field's value, such as an amount with a currency.
    Shaped,
    /// It stands close to the headline.
    NearHeadline,
    /// No other of its kind stands nearer to the headline.
    Nearest,
    /// It stands far from the headline.
    FarFromHeadline,
    /// It stands in a script or an attribute, which a reader does not see.
    InPageState,
    /// The page's address holds it.
    InPageAddress,
    /// Its names or the words beside it make it another value of the kind: a fee, the day of an update.
    Qualified,

    /// It is struck out.
    StruckOut,
    /// It stands in a page's navigation, footer, sidebar or related items.
    OutsideMainContent,
    /// It was found by its label on a web page, which holds much besides its subject.
    LabelOnPage,
}
