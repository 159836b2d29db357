//! Letters for the codes of a composite font that has no `ToUnicode` map (ISO 32000-1, 9.10.2).

use hayro_cmap::{BfString, CMap, CMapName, CidFamily, load_embedded};
use hayro_syntax::object::{self, Dict, Object};
use rustc_hash::FxHashMap;
use skrifa::{FontRef, MetadataProvider};

use super::streams::Budget;

/// One of Adobe's collections for Chinese, Japanese and Korean, in which each number is a known letter.
pub(super) struct Collection {
    /// From codes to those numbers.
    encoding: CMap,
    letters: CMap,
}

impl Collection {
    pub fn of(font: &Dict, descendant: &Dict, budget: &Budget) -> Option<Self> {
        let predefined = |name| CMap::parse(load_embedded(name)?, load_embedded);
        let encoding = match font.get::<Object>("Encoding")? {
            Object::Name(name) if name.as_str().starts_with("Identity") => CMap::identity_h(),
            Object::Name(name) => CMap::parse(load_embedded(CMapName::from_bytes(&name))?, load_embedded)?,
            other => CMap::parse(&budget.decode(&other.into_stream()?)?, load_embedded)?,
        };
        let declared = || {
            let system = descendant.get::<Dict>("CIDSystemInfo")?;
            let (registry, ordering) =
                (system.get::<object::String>("Registry")?, system.get::<object::String>("Ordering")?);
            CidFamily::from_registry_ordering(registry.as_bytes(), ordering.as_bytes()).ucs2_cmap()
        };
        let implied = encoding.metadata().character_collection.as_ref().and_then(|it| it.family.ucs2_cmap());
        Some(Self { letters: predefined(implied.or_else(declared)?)?, encoding })
    }

    pub fn letters(&self, code: u32) -> Option<BfString> {
        self.letters.lookup_bf_string((1..=4).find_map(|length| self.encoding.lookup_cid_code(code, length))?)
    }
}

/// The letter of each glyph, where an embedded TrueType or OpenType program has kept its own table of them.
pub(super) fn letters_by_glyph(descendant: &Dict, budget: &Budget) -> Option<FxHashMap<u32, char>> {
    /// As many as Unicode has. A damaged table could go on for billions.
    const MOST_LETTERS: usize = 0x11_0000;
    let descriptor = descendant.get::<Dict>("FontDescriptor")?;
    let program = budget.decode(&descriptor.get("FontFile2").or_else(|| descriptor.get("FontFile3"))?)?;
    // Radicals share their glyphs with the ordinary letters, and private codes say nothing.
    let is_ordinary = |letter: &char| !matches!(letter, '\u{2e80}'..='\u{2fdf}' | '\u{e000}'..='\u{f8ff}');
    let mut letters = FxHashMap::default();
    for (code, glyph) in FontRef::new(&program).ok()?.charmap().mappings().take(MOST_LETTERS) {
        if let Some(letter) = char::from_u32(code).filter(is_ordinary).filter(|_| glyph.to_u32() != 0) {
            letters.entry(glyph.to_u32()).or_insert(letter);
        }
    }
    Some(letters)
}
