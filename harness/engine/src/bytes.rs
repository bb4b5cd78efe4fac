//! Spells any bytes as text, so that a program's input and output can stand in JSON.
//!
//! UTF-8 stands for itself. Any other byte is `�\xNN`. A real `�` before `\x` is spelt by its bytes, so that no
//! two inputs are spelt alike.

const ESCAPE: &str = "\u{fffd}\\x";

pub fn spelled(bytes: &[u8]) -> String {
    let escaped = |bytes: &[u8]| bytes.iter().map(|byte| format!("{ESCAPE}{byte:02x}")).collect::<String>();
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += &chunk.valid().replace(ESCAPE, &(escaped("\u{fffd}".as_bytes()) + "\\x"));
        text += &escaped(chunk.invalid());
    }
    text
}

/// Gives the bytes that a text of an `exact` case stands for.
pub fn bytes(text: &str) -> Vec<u8> {
    let mut parts = text.split(ESCAPE);
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.split_at_checked(2).and_then(|(digits, rest)| Some((from_hex(digits)?, rest))) {
            Some((byte, rest)) if !byte.is_empty() => bytes.extend(byte.into_iter().chain(rest.bytes())),
            _ => bytes.extend(ESCAPE.bytes().chain(part.bytes())),
        }
    }
    bytes
}

/// Reads pairs of hexadecimal digits. Spaces may stand between the pairs.
pub(crate) fn from_hex(text: &str) -> Option<Vec<u8>> {
    let pairs = text.split_whitespace().flat_map(|word| word.as_bytes().chunks(2));
    let byte = |pair: &[u8]| match pair {
        [high, low] => Some((char::from(*high).to_digit(16)? * 16 + char::from(*low).to_digit(16)?) as u8),
        _ => None,
    };
    pairs.map(byte).collect()
}
