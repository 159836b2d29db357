//! What facts about keys, markup and styling are worth. A candidate needs 100 points to be accepted.

use fieldwright_core::fact::MarkupFact;

pub(super) fn worth(fact: MarkupFact) -> i32 {
    use MarkupFact::*;
    match fact {
        // An exact key outweighs a label, however often that is repeated.
        ExactKey => 250,
        SimilarKey => 240,
        ConceptKey => 185,
        LabelAsKey => 150,
        ItemsFit => 175,
        NestedKey => -75,
        CommonKey => -105,
        RowsDiffer => -210,
        Envelope => -165,

        Property => 175,
        LooseProperty => 115,
        ItemName => 120,
        OfMainItem => 70,
        OfVariant => -80,
        OfWriting => -40,
        NotShown => -30,
        SecondaryItem => -30,
        DoubtfulItem => -90,
        MetaTag => 120,
        LooseMetaTag => 100,
        Decorated => -50,

        Headline => 110,
        Heading => 60,
        EchoedByTitle => 55,
        Marked => 50,
        Announced => 50,
        Shaped => 50,
        NearHeadline => 25,
        Nearest => 40,
        FarFromHeadline => -35,
        InPageState => 52,
        InPageAddress => 50,
        Qualified => -70,

        StruckOut => -100,
        OutsideMainContent => -70,
        LabelOnPage => -5,
    }
}
