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
        RowsDiffer => -175,
        Envelope => -145,

        Property => 150,
        LooseProperty => 108,
        ItemName => 50,
        SecondaryItem => -25,
        DoubtfulItem => -70,
        MetaTag => 120,
        LooseMetaTag => 80,
        Decorated => -45,

        Headline => 115,
        Heading => 70,
        EchoedByTitle => 50,
        Marked => 55,
        Announced => 50,
        Shaped => 35,
        NearHeadline => 20,
        Nearest => 30,
        FarFromHeadline => -30,
        InPageState => 10,
        InPageAddress => 40,
        Qualified => -70,

        StruckOut => -100,
        OutsideMainContent => -70,
        LabelOnPage => -20,
    }
}
