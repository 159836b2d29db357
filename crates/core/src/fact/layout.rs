//! Facts about labels and layout.

/// Something that is true of a candidate found by label, layout or type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayoutFact {
    /// Its label is one that the contract declares.
    DeclaredLabel,
    /// Its label means nothing else.
    SpecificLabel,
    /// Its label is the field's name or a usual one for it.
    UsualLabel,
    /// Its label comes from the field's description, or is a part of its name.
    DescribedLabel,
    /// Its label counts only because no better one is printed.
    FallbackLabel,
    /// Its label often means something else.
    VagueLabel,
    /// A phrase leads up to it.
    CuePhrase,
    /// One or two unknown words stand before its label.
    WordsBeforeLabel,
    /// Its label ends a longer run of words.
    LabelInSentence,
    /// One or two unknown words follow its label.
    WordsAfterLabel,
    /// A longer run of words follows its label.
    SentenceAfterLabel,
    /// Its label says that tax is included.
    SaysTaxIncluded,
    /// A colon stands between it and its label.
    AfterColon,
    /// It stands under its label.
    BelowLabel,
    /// It stands far from its label, which has a nearer value under it.
    FarFromLabel,
    /// Nothing but a space divides it from its label.
    RunsOnFromLabel,
    /// Other words stand between it and its label.
    WordsBeforeValue,
    /// It looks like a label or a header itself.
    LooksLikeLabel,
    /// It should be a name, and is a number, an address or a sentence.
    NotShapedLikeName,
    /// It should be a code, and has one or two characters.
    ShortIdentifier,
    /// It opens a range, and the field wants one value.
    StartOfRange,
    /// It is not written as its kind is: an amount without cents, or hours with them.
    BareNumber,
    /// It is the first of a column of like values.
    InTableColumn,
    /// Of several amounts in its row, it stands under the field's label.
    UnderOwnHeader,
    /// It is the last of several amounts in its row.
    LastOfSeveral,
    /// It is an earlier one of several amounts in its row.
    OneOfSeveral,
    /// It stands under the field's label, in a row of totals.
    ColumnTotal,
    /// Other amounts of the document add up to it, or its rows add up to one.
    AddsUp,
    /// It is what was paid, less the change.
    MatchesPayment,
    /// With tax, a discount or rounding it gives another total.
    LeadsToAnotherTotal,
    /// With the totals of the other sections it gives a later total.
    BelowALaterTotal,
    /// It is what is left of the total after a payment.
    RemainsAfterPayment,
    /// It is a total of zero.
    ZeroTotal,
    /// It is the sum of the tax at each rate, and makes the total add up.
    SumOfRates,
    /// It stands in a phrase or a sentence that is the whole document.
    InShortText,
    /// No label claims it.
    Unlabelled,
    /// No other free value of its type differs from it.
    OnlyOfItsKind,
    /// It is the first free value of its type.
    FirstOfItsKind,
    /// It is a date with a time of day on its line.
    BesideTime,
    /// It follows a colon, and the label is unknown.
    BehindOtherLabel,
    /// It stands in a sentence of a longer document.
    InSentence,
    /// It is the currency of some amount.
    MarksAnAmount,
    /// It is the currency of most amounts that have one.
    MarksMostAmounts,
    /// It is the currency of a total.
    MarksTheTotal,
    /// Its label or block names the party that the field wants.
    OfWantedParty,
    /// Its label or block names another party.
    OfOtherParty,
    /// The field wants a party's own value, and nothing says whose it is.
    OfNoNamedParty,
    /// It is a name at the head or the foot of the document.
    NameInLetterhead,
    /// It is an address at the head or the foot of the document.
    AddressInLetterhead,
    /// It stands in the first lines.
    AtTop,
    /// It stands at the foot of a page.
    AtFoot,
    /// It is the first business or address that is not another party's.
    FirstInLetterhead,
    /// It ends in a legal form.
    HasLegalForm,
    /// It holds a word that businesses have in their names.
    HasTradeWord,
    /// It holds a postcode.
    HasPostcode,
    /// An address follows in its block.
    OverAddress,
    /// No other name stands between it and that address.
    NearestOverAddress,
    /// It stands in a line that gives a name and a whole address.
    InSenderLine,
    /// An e-mail address or a web site bears it.
    InDomainName,
    /// Its block has a telephone number, an e-mail address or a company number.
    WithContactDetails,
    /// It stands under a sender's line, where letters name the recipient.
    UnderReturnAddress,
    /// Its block has no contact details, and another block has.
    BareAddressBlock,
    /// A table's header names the list's members.
    TableHeader,
    /// Each member has a column.
    EveryMemberHasAColumn,
    /// At most half of the members have a column.
    FewMembersHaveAColumn,
    /// Quantity times price gives the amount on most rows.
    RowsMultiply,
    /// Most rows hold something that is not of its column's type.
    RowsDoNotRead,
    /// Its label names a range, and a range is printed.
    RangeUnderRangeLabel,
    /// It stands under a label that elsewhere has its value beside it.
    LabelHasValueBesideElsewhere,
    /// Of several amounts in its row, it stands under another value's label.
    UnderOtherHeader,
    /// It is a total, rounded, that is printed as the rounding.
    RoundedTotal,
    /// It is the cash given, and neither a total nor change is printed.
    OnlyPayment,
    /// It is a date at the head of the document with a cell to itself.
    StandsAlone,
    /// The amounts over it lead from an earlier total to it.
    EndsAChain,
    /// Its label has extra words, and another place has the label without them.
    ExactLabelElsewhere,
    /// It stands some way under another party's heading.
    UnderOtherPartysHeading,
    /// It is the issuer's kind of detail, and stands at the foot of a page.
    IssuersInFooter,
    /// Its label has some of the field's words, and no others.
    PartialLabel,
    /// Its row's label and its column's header name the field together.
    RowAndColumn,
    /// Its label has extra words, and no other label offers another value.
    OnlyLabelForIt,
    /// It is a date whose label stands next to that of the document's number.
    BesideDocumentNumber,
    /// It is the day by which a sentence asks for payment.
    DeadlineForPayment,
    /// It is the last day for a discount.
    EarnsDiscount,
    /// It is the first line of its block.
    FirstInBlock,
    /// It is in larger type than most of the document.
    InLargeType,
    /// It stands at the foot, with a company, tax or account number.
    WithLegalDetails,
    /// Its lines have no header, and add up to the total under them.
    LinesOverTheirSum,
    /// It is one of several values of its type in such a text.
    OneOfSeveralInShortText,
    /// It is an end of the document's only range of dates.
    OnlyRange,
    /// Its label names one end of a range, and a like label names the other.
    HasOtherEnd,
    /// Its label names a period of billing, insurance or the like, which the field does not.
    OfAnotherPeriod,
    /// It is a gross total less a deduction, and the field wants the gross.
    AfterDeduction,
    /// The file holds several bills, and not all of them state it.
    InOneOfSeveralRecords,
    /// It is the number or the date of the invoice that a credit note corrects.
    OfCorrectedInvoice,
    /// Its label or header gives it in another unit than the field's, or in thousands.
    InOtherUnit,
    /// Its heading announces other things than the page's subject: "Similar jobs".
    AmongOtherSubjects,
}
