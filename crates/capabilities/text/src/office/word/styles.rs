//! How a run looks, from the document's defaults, its styles and its own properties (ECMA-376, part 1, 17.7).

use fieldwright_core::{Error, Limits};
use rustc_hash::FxHashMap;

use crate::xml::{Event, Events, Tag};

/// A longer line of styles that are based on one another is a circle.
const LONGEST_LINEAGE: usize = 32;

/// Properties, each of which may be unset.
#[derive(Clone, Default)]
pub(super) struct Look {
    pub is_bold: Option<bool>,
    pub is_hidden: Option<bool>,
    pub is_struck: Option<bool>,
    pub is_double_struck: Option<bool>,
    pub is_raised: Option<bool>,
    pub font: Option<String>,
    pub heading: Option<u8>,
    /// The style that these properties amend.
    pub style: Option<String>,
    /// For a paragraph's mark: whether a tracked change removes it.
    pub is_deleted: bool,
}

impl Look {
    /// Reads the open element of properties, or the open style.
    pub fn read(events: &mut Events) -> Result<Self, Error> {
        let mut look = Self::default();
        look.amend(events)?;
        Ok(look)
    }

    fn amend(&mut self, events: &mut Events) -> Result<(), Error> {
        while let Some(tag) = events.child()? {
            let value = tag.get("val");
            match tag.name {
                "rPr" | "rPrDefault" => {
                    self.amend(events)?;
                    continue;
                }
                "b" => self.is_bold = Some(is_on(&tag)),
                "vanish" => self.is_hidden = Some(is_on(&tag)),
                "strike" => self.is_struck = Some(is_on(&tag)),
                "dstrike" => self.is_double_struck = Some(is_on(&tag)),
                "vertAlign" => self.is_raised = Some(value == Some("superscript")),
                "rFonts" => self.font = tag.get("ascii").or(tag.get("asciiTheme")).map(str::to_owned),
                "name" => self.heading = value.and_then(heading_level),
                "rStyle" | "basedOn" => self.style = value.map(str::to_owned),
                "del" | "moveFrom" => self.is_deleted = true,
                _ => {}
            }
            events.skip()?;
        }
        Ok(())
    }

    /// Whether Word draws nothing for it, or strikes it out.
    pub fn is_void(&self) -> bool {
        [self.is_hidden, self.is_struck, self.is_double_struck].contains(&Some(true))
    }

    /// These properties, and those of `base` where they are unset.
    fn over(self, base: &Look) -> Look {
        Look {
            is_bold: self.is_bold.or(base.is_bold),
            is_hidden: self.is_hidden.or(base.is_hidden),
            is_struck: self.is_struck.or(base.is_struck),
            is_double_struck: self.is_double_struck.or(base.is_double_struck),
            is_raised: self.is_raised.or(base.is_raised),
            font: self.font.or_else(|| base.font.clone()),
            ..self
        }
    }
}

#[derive(Default)]
pub(super) struct Styles {
    by_id: FxHashMap<String, Look>,
    defaults: Look,
    /// The style of a paragraph that names none.
    usual: Option<String>,
}

impl Styles {
    pub fn read(xml: &str, limits: &Limits) -> Result<Self, Error> {
        let (mut events, mut styles) = (Events::new(xml, limits), Self::default());
        while let Some(event) = events.next()? {
            match event {
                Event::Open(tag) if tag.name == "docDefaults" => styles.defaults = Look::read(&mut events)?,
                Event::Open(tag) if tag.name == "style" => {
                    let id = tag.get("styleId").unwrap_or_default().to_owned();
                    if tag.get("type") == Some("paragraph") && tag.get("default").is_some_and(is_true) {
                        styles.usual = Some(id.clone());
                    }
                    styles.by_id.insert(id, Look::read(&mut events)?);
                }
                _ => {}
            }
        }
        Ok(styles)
    }

    /// A style with all that it inherits.
    pub fn named(&self, id: Option<&str>) -> Look {
        let own = id.and_then(|id| self.by_id.get(id));
        let lineage = std::iter::successors(own, |look| self.by_id.get(look.style.as_ref()?));
        let look = lineage.take(LONGEST_LINEAGE).fold(Look::default(), Look::over);
        Look { heading: own.and_then(|own| own.heading).or_else(|| heading_level(id?)), ..look }
    }

    /// The look of a paragraph's style, inside a table of this look.
    pub fn of_paragraph(&self, id: Option<&str>, table: &Look) -> Look {
        self.named(id.or(self.usual.as_deref())).over(table)
    }

    /// A run's own properties stand. Between styles some toggle: a hidden run in a hidden paragraph shows.
    pub fn of_run(&self, own: Look, paragraph: &Look) -> Look {
        let character = self.named(own.style.as_deref());
        let toggled =
            |of: fn(&Look) -> Option<bool>| of(&character).map(|on| on != (of(paragraph) == Some(true)));
        let character = Look {
            is_bold: toggled(|look| look.is_bold),
            is_hidden: toggled(|look| look.is_hidden),
            is_struck: toggled(|look| look.is_struck),
            ..character.clone()
        };
        own.over(&character).over(paragraph).over(&self.defaults)
    }
}

pub(super) fn is_on(tag: &Tag) -> bool {
    tag.get("val").is_none_or(is_true)
}

fn is_true(value: &str) -> bool {
    !matches!(value, "0" | "false" | "off")
}

/// A built-in style has its English name in every language, and often no English id.
fn heading_level(style: &str) -> Option<u8> {
    let style = style.to_ascii_lowercase();
    if style == "title" { Some(1) } else { style.strip_prefix("heading")?.trim().parse().ok() }
}
