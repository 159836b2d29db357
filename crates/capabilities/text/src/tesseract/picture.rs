//! A picture file in shades of grey, as a viewer shows it.

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// None for a format that only Tesseract decodes, and for a damaged file, which it will name.
pub(super) fn decode(file: &[u8]) -> Option<DynamicImage> {
    let (grey, orientation) = match file {
        [0xff, 0xd8, ..] => jpeg(file)?,
        [b'P', b'5', ..] => (pgm(file)?, None),
        _ => png(file)?,
    };
    let mut picture = DynamicImage::from(grey);
    picture.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Some(picture)
}

/// The picture as a PGM file.
pub(super) fn encode(grey: &GrayImage) -> Vec<u8> {
    [format!("P5\n{} {}\n255\n", grey.width(), grey.height()).as_bytes(), grey.as_raw()].concat()
}

fn jpeg(file: &[u8]) -> Option<(GrayImage, Option<Orientation>)> {
    let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    let (pixels, info) = (decoder.decode().ok()?, decoder.info()?);
    let grey =
        DynamicImage::from(RgbImage::from_raw(info.width.into(), info.height.into(), pixels)?).into_luma8();
    Some((grey, decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif))))
}

fn png(file: &[u8]) -> Option<(GrayImage, Option<Orientation>)> {
    let mut decoder =
        ImageReader::with_format(std::io::Cursor::new(file), ImageFormat::Png).into_decoder().ok()?;
    let orientation = decoder.orientation().ok();
    let picture = DynamicImage::from_decoder(decoder).ok()?.into_luma_alpha8();
    // What is transparent shows the white of the paper.
    let on_white = |[shade, opacity]: &[u8; 2]| !((u32::from(!shade) * u32::from(*opacity) / 255) as u8);
    let pixels = picture.as_raw().as_chunks().0.iter().map(on_white).collect();
    Some((GrayImage::from_raw(picture.width(), picture.height(), pixels)?, orientation))
}

/// Only as [`encode`] and the PDF reader write it.
fn pgm(file: &[u8]) -> Option<GrayImage> {
    let [_, size, b"255", pixels] = file.splitn(4, |byte| *byte == b'\n').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (width, height) = str::from_utf8(size).ok()?.split_once(' ')?;
    let grey = GrayImage::from_raw(width.parse().ok()?, height.parse().ok()?, pixels.into())?;
    (grey.width() as usize * grey.height() as usize == pixels.len()).then_some(grey)
}
