//! Unpacks streams within the limit. The PDF library would unpack them without end.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::io::{self, Read};

use fieldwright_core::{Error, Limits};
use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro_syntax::Filter;
use hayro_syntax::object::Stream;

use crate::refusal;

/// A stream is measured before more than this is held.
const HELD_UNMEASURED: u64 = 16 << 20;

/// What a PDF may still unpack to, and the first fault that reading it met.
pub(super) struct Budget {
    pub limits: Limits,
    spent: Cell<u64>,
    fault: OnceCell<Error>,
    /// Whether a stream ended early or failed its checksum.
    pub met_damage: Cell<bool>,
}

impl Budget {
    pub fn new(limits: Limits, spent: u64) -> Self {
        Self { limits, spent: Cell::new(spent), fault: OnceCell::new(), met_damage: Cell::new(false) }
    }

    pub fn fail(&self, fault: Error) {
        let _ = self.fault.set(fault);
    }

    pub fn has_failed(&self) -> bool {
        self.fault.get().is_some()
    }

    /// The bytes spent, or the fault.
    pub fn close(self) -> Result<u64, Error> {
        self.fault.into_inner().map_or(Ok(self.spent.get()), Err)
    }

    pub fn spend(&self, bytes: u64) -> bool {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.spent.get() > self.limits.unpacked_bytes {
            self.fail(refusal::unpacks_too_far(self.limits.unpacked_bytes));
        }
        !self.has_failed()
    }

    pub fn decode<'a>(&self, stream: &Stream<'a>) -> Option<Cow<'a, [u8]>> {
        let is_plain_flate =
            stream.filters()[..] == [Filter::FlateDecode] && !stream.dict().contains_key("DecodeParms");
        if is_plain_flate && !self.has_failed() {
            let raw = stream.raw_data();
            let mut data = Vec::with_capacity(raw.len().min(1 << 20) * 4);
            match inflate(Box::new(&raw[..]), &raw).take(HELD_UNMEASURED).read_to_end(&mut data) {
                Ok(length) if (length as u64) < HELD_UNMEASURED => {
                    return self.spend(length as u64).then_some(data.into());
                }
                Ok(_) => {}
                // Some writers leave out the checksum, or get it wrong.
                Err(_)
                    if raw.len() < 3
                        || io::copy(
                            &mut DeflateDecoder::new(&raw[2..]).take(HELD_UNMEASURED),
                            &mut io::sink(),
                        )
                        .is_ok() => {}
                Err(_) => self.met_damage.set(true),
            }
        }
        let data = self.admits(stream).then(|| stream.decoded_data().ok())?;
        self.met_damage.set(self.met_damage.get() || data.is_none());
        data
    }

    /// Spends what the stream unpacks to, without holding it.
    pub fn admits(&self, stream: &Stream) -> bool {
        !self.has_failed() && self.admits_raw(&stream.raw_data(), &stream.filters())
    }

    pub fn admits_raw(&self, raw: &[u8], filters: &[Filter]) -> bool {
        let (raw, filters): (Cow<[u8]>, _) = match filters {
            [Filter::Ascii85Decode, rest @ ..] => (from_ascii85(raw).into(), rest),
            [Filter::AsciiHexDecode, rest @ ..] => (from_hex(raw).into(), rest),
            _ => (raw.into(), filters),
        };
        let layers = filters.iter().take(8).take_while(|filter| **filter == Filter::FlateDecode).count();
        let reader = (0..layers).fold(Box::new(&raw[..]) as Box<dyn Read>, |inner, layer| {
            inflate(inner, if layer == 0 { &raw } else { b"x\x01" })
        });
        let room = self.limits.unpacked_bytes.saturating_sub(self.spent.get());
        let mut reader = reader.take(room.saturating_add(1));
        let _ = io::copy(&mut io::BufReader::with_capacity(1 << 16, &mut reader), &mut io::sink());
        // The other filters are rare, and are charged the most that they could give.
        let growth = filters[layers..].iter().map(|filter| match filter {
            Filter::FlateDecode => 1032,
            Filter::LzwDecode => (raw.len() as u64 / 3)
                .clamp(1, 1400)
                .min(if layers == 0 && raw.len() < 65_536 { 64 } else { 1400 }),
            Filter::RunLengthDecode => 64,
            _ => 1,
        });
        self.spend(growth.fold(room.saturating_add(1) - reader.limit(), u64::saturating_mul))
    }
}

fn inflate<'a>(packed: Box<dyn Read + 'a>, head: &[u8]) -> Box<dyn Read + 'a> {
    match head {
        [method, flags, ..]
            if method & 15 == 8 && u16::from_be_bytes([*method, *flags]).is_multiple_of(31) =>
        {
            Box::new(ZlibDecoder::new(packed))
        }
        _ => Box::new(DeflateDecoder::new(packed)),
    }
}

fn from_hex(text: &[u8]) -> Vec<u8> {
    let digits: Vec<u32> = text.iter().filter_map(|byte| char::from(*byte).to_digit(16)).collect();
    digits.chunks_exact(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()
}

fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let digits = text.iter().take_while(|byte| **byte != b'~').filter(|byte| byte.is_ascii_graphic());
    let digits: Vec<u8> =
        digits
            .flat_map(|byte| {
                if *byte == b'z' { std::iter::repeat_n(0, 5) } else { std::iter::repeat_n(byte - b'!', 1) }
            })
            .collect();
    let word = |group: &[u8]| {
        let padded = group.iter().copied().chain(std::iter::repeat(84)).take(5);
        padded.fold(0u32, |word, digit| word.wrapping_mul(85).wrapping_add(digit.into()))
    };
    digits.chunks(5).flat_map(|group| word(group).to_be_bytes().into_iter().take(group.len() - 1)).collect()
}
