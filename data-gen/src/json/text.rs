//! Encodings of text, and of bytes as text.

/// UTF-8, or UTF-16 in either byte order. JSON starts with an ASCII character, so UTF-16 shows in
/// the first two bytes even without a byte-order mark.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, &'static str> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] => {
            return Err("the file is not text in UTF-8 or UTF-16");
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, _, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|_| "the file is not text in UTF-8 or UTF-16");
        }
    };
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok()
        .filter(|_| odd.is_empty())
        .ok_or("the file starts as UTF-16, but is cut short or damaged")
}

/// Hex in either case, with or without `0x`. White space is ignored.
pub fn parse_hex(text: &str) -> Result<Vec<u8>, String> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    let digits = zeroize::Zeroizing::new(digits.split_whitespace().collect::<String>());
    if let Some(stray) = digits.chars().find(|digit| !digit.is_ascii_hexdigit()) {
        return Err(format!("{stray:?} is not a hex digit"));
    }
    hex::decode(&*digits).map_err(|_| format!("an odd number of hex digits ({})", digits.len()))
}

/// A user's text for a message: escaped, and cut if it is long.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
