//! A page's pictures as one grey image, for OCR. Scanners store a page in strips, in layers or on its
//! side, so each picture is drawn where the page puts it.

use hayro_syntax::object::stream::{ImageColorSpace, ImageDecodeParams};
use hayro_syntax::object::{Dict, Name, Object, Stream};
use hayro_syntax::page::Resources;

use super::geometry::{Matrix, length};
use super::streams::Budget;

/// Pixels to a point: 300 to the inch, which OCR programs are made for.
const SHARPEST: f32 = 300.0 / 72.0;
const MOST_PIXELS: f32 = 36e6;

/// A picture in shades of grey.
struct Grey {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

/// A picture on a page.
pub(super) struct Picture<'a> {
    /// The transform of its unit square.
    place: Matrix,
    pixels: Pixels<'a>,
}

enum Pixels<'a> {
    Stored(Stream<'a>),
    /// Written among the page's instructions, and so decoded as it is met, if at all.
    Inline(Option<Grey>),
}

impl<'a> Picture<'a> {
    pub fn stored(stream: Stream<'a>, place: Matrix) -> Self {
        Self { place, pixels: Pixels::Stored(stream) }
    }

    /// Without a budget only its place is kept.
    pub fn inline(stream: &Stream, place: Matrix, resources: &Resources, budget: Option<&Budget>) -> Self {
        let grey = budget.and_then(|budget| {
            let name = entry(stream.dict(), "ColorSpace", "CS").and_then(Object::into_name);
            decode(stream, name.and_then(|name| resources.get_color_space(&name)), budget)
                .filter(|grey| budget.spend(grey.pixels.len() as u64))
        });
        Self { place, pixels: Pixels::Inline(grey) }
    }

    /// In square points.
    pub fn area(&self) -> f32 {
        let bounds = self.place.bounds([0.0, 0.0, 1.0, 1.0]);
        bounds.width() * bounds.height()
    }
}

/// The page as a PGM file, and its points to a pixel.
pub(super) fn render(pictures: &[Picture], size: (f32, f32), budget: &Budget) -> Option<(Vec<u8>, f32)> {
    let sharpness = |Picture { place, pixels }: &Picture| {
        let width = match pixels {
            Pixels::Stored(stream) => stream.dict().get::<f32>("Width"),
            Pixels::Inline(grey) => grey.as_ref().map(|grey| grey.width as f32),
        };
        width.unwrap_or(0.0) / length(place.vector(1.0, 0.0))
    };
    let scale = pictures
        .iter()
        .map(sharpness)
        .fold(1.0, f32::max)
        .min(SHARPEST)
        .min((MOST_PIXELS / (size.0 * size.1)).sqrt());
    let (width, height) = ((size.0 * scale).round() as usize, (size.1 * scale).round() as usize);
    let mut file = format!("P5\n{width} {height}\n255\n").into_bytes();
    let header = file.len();
    file.resize(header + width * height, u8::MAX);
    let mut is_blank = true;
    for Picture { place, pixels } in pictures {
        let place = place.then(Matrix([scale, 0.0, 0.0, scale, 0.0, 0.0]));
        let decoded;
        let (grey, masks) = match pixels {
            Pixels::Inline(grey) => (grey, [None, None]),
            Pixels::Stored(stream) => {
                decoded = decode(stream, None, budget);
                (&decoded, ["Mask", "SMask"].map(|key| decode(&stream.dict().get(key)?, None, budget)))
            }
        };
        // Where a stencil is not set, or the picture is transparent, what lies below it shows.
        let (Some(grey), Some(back), [mask, opacity]) = (grey, place.inverse(), masks) else { continue };
        let area = place.bounds([0.0, 0.0, 1.0, 1.0]);
        for y in area.top as usize..(area.bottom.ceil() as usize).min(height) {
            for x in area.left as usize..(area.right.ceil() as usize).min(width) {
                let spot = back.point(x as f32 + 0.5, y as f32 + 0.5);
                let shade = grey.at(spot).max(mask.as_ref().map_or(0, |mask| mask.at(spot)));
                let shade = shade.max(opacity.as_ref().map_or(0, |opacity| !opacity.at(spot)));
                let pixel = &mut file[header + y * width + x];
                *pixel = shade.min(*pixel);
            }
        }
        is_blank = false;
    }
    (!is_blank && width * height > 0).then_some((file, 1.0 / scale))
}

impl Grey {
    /// The shade at a point of the unit square; white outside it.
    fn at(&self, (x, y): (f32, f32)) -> u8 {
        if !(0.0..1.0).contains(&x) || !(0.0..1.0).contains(&y) {
            return u8::MAX;
        }
        let (column, row) = ((x * self.width as f32) as usize, ((1.0 - y) * self.height as f32) as usize);
        self.pixels.get(row * self.width + column).copied().unwrap_or(u8::MAX)
    }
}

/// An inline picture abbreviates its keys (ISO 32000-1, 8.9.7).
fn entry<'a>(dict: &Dict<'a>, key: &str, short: &str) -> Option<Object<'a>> {
    dict.get(key).or_else(|| dict.get(short))
}

/// `space` is the colour space, if the picture only names it.
fn decode(picture: &Stream, space: Option<Object>, budget: &Budget) -> Option<Grey> {
    let dict = picture.dict();
    let number = |key, short| u32::try_from(entry(dict, key, short)?.into_i32()?).ok();
    let (width, height) = (number("Width", "W")?, number("Height", "H")?);
    if u64::from(width) * u64::from(height) > 4 * MOST_PIXELS as u64 || !budget.admits(picture) {
        return None;
    }
    let (channels, palette) = space
        .map(|space| colours(space, budget, true))
        .or_else(|| Some(colours(entry(dict, "ColorSpace", "CS")?, budget, true)))
        .unwrap_or((1, None));
    let bits = u8::try_from(number("BitsPerComponent", "BPC").unwrap_or(1)).ok()?;
    let hints = ImageDecodeParams {
        is_indexed: palette.is_some(),
        bpc: Some(bits),
        num_components: Some(channels),
        target_dimension: None,
        width,
        height,
    };
    let decoded = picture.decoded_image(&hints).ok()?;
    let (width, height, bits, channels) =
        decoded.image_data.as_ref().map_or((width, height, bits, channels), |image| {
            let channels = match image.color_space {
                Some(ImageColorSpace::Gray) => 1,
                Some(ImageColorSpace::Rgb) => 3,
                Some(ImageColorSpace::Cmyk) => 4,
                Some(ImageColorSpace::Unknown(channels)) => channels,
                None => channels,
            };
            (image.width, image.height, image.bits_per_component, channels)
        });
    let (width, height, bits, channels) =
        (width as usize, height as usize, usize::from(bits), usize::from(channels));
    if ![1, 2, 4, 8, 16].contains(&bits) || !(1..=4).contains(&channels) || width == 0 {
        return None;
    }
    let is_inverted =
        entry(dict, "Decode", "D").and_then(|range| range.into_array()?.iter::<f32>().next()) == Some(1.0);
    let most = u8::MAX >> (8 - bits.min(8));
    let mut pixels = Vec::new();
    for row in decoded.data.chunks_exact((width * channels * bits).div_ceil(8)).take(height) {
        let sample = |index: usize| (row[index * bits / 8] >> (8 - bits.min(8) - index * bits % 8)) & most;
        pixels.extend((0..width).map(|x| match &palette {
            Some(palette) => palette.get(usize::from(sample(x))).copied().unwrap_or(0),
            None => {
                let level =
                    |channel: usize| sample(x * channels + channel.min(channels - 1)) * (u8::MAX / most);
                shade(
                    &[0, 1, 2, 3].map(|channel| if is_inverted { !level(channel) } else { level(channel) })
                        [..channels],
                )
            }
        }));
    }
    Some(Grey { width, height, pixels })
}

fn shade(colour: &[u8]) -> u8 {
    let mean = |a: u8, b: u8, c: u8| ((u16::from(a) + 2 * u16::from(b) + u16::from(c)) / 4) as u8;
    match *colour {
        [red, green, blue] => mean(red, green, blue),
        [cyan, magenta, yellow, black] => !mean(cyan, magenta, yellow).saturating_add(black),
        _ => colour[0],
    }
}

/// A colour space's channels, and its palette if it has one.
fn colours(space: Object, budget: &Budget, may_index: bool) -> (u8, Option<Vec<u8>>) {
    let items: Vec<Object> = match space {
        Object::Array(items) => items.iter().take(4).collect(),
        name => vec![name],
    };
    let family = items.first().cloned().and_then(Object::into_name);
    match (family.as_ref().map_or("", Name::as_str), &items[..]) {
        ("DeviceRGB" | "RGB" | "CalRGB" | "Lab", _) => (3, None),
        ("DeviceCMYK" | "CMYK", _) => (4, None),
        ("ICCBased", [_, Object::Stream(profile)]) => (Dict::get(profile.dict(), "N").unwrap_or(3), None),
        ("Indexed" | "I", [_, base, _, table]) if may_index => {
            let channels = usize::from(colours(base.clone(), budget, false).0.max(1));
            let table = match table {
                Object::Stream(table) => budget.decode(table).unwrap_or_default(),
                Object::String(table) => table.as_bytes().into(),
                _ => Default::default(),
            };
            (1, Some(table.chunks_exact(channels).take(256).map(shade).collect()))
        }
        _ => (1, None),
    }
}
