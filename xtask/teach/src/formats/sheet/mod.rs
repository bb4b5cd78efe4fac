//! A CSV file as a spreadsheet saved it, in which a cell can be changed without touching another byte.

mod rewrite;
mod row;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use casebook_course::files;
use casebook_engine::text;
use unicode_normalization::UnicodeNormalization;

pub use self::row::Row;

const MAX_BYTES: usize = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Sheet {
    /// Messages call the file by this name.
    pub name: String,
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    pub(crate) separator: u8,
    header_row: Row,
    /// These may have any encoding that leaves ASCII as it is, and what is not understood is passed on.
    bytes: Vec<u8>,
    /// This is the file's own start, if the file is UTF-16 and `bytes` are not.
    wide_mark: Option<[u8; 2]>,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let name = files::shown(path);
        let bytes = text::read_bytes(path, MAX_BYTES).with_context(|| format!("cannot read {name}"))?;
        Self::of(name, bytes)
    }

    pub fn of(name: String, mut bytes: Vec<u8>) -> Result<Self> {
        let wide_mark = bytes.first_chunk().copied().filter(|mark| matches!(mark, [0xff, 0xfe] | [0xfe, 0xff]));
        if wide_mark.is_some() {
            bytes = text::decode(&bytes).with_context(|| format!("cannot read {name}"))?.into();
        }
        ensure!(!bytes.starts_with(b"PK\x03") && !bytes.contains(&0), "{name} is not a CSV file; save it as CSV UTF-8");
        let mut offset = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let first_line =
            bytes[offset..].split(|byte| b"\r\n".contains(byte)).find(|line| !line.is_empty()).unwrap_or_default();
        let count = |separator: &u8| first_line.iter().filter(|byte| *byte == separator).count();
        let separator = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');
        if first_line.starts_with(b"sep=") {
            offset += first_line.len();
        }
        let mut rows = row::read_all(&name, &bytes, offset, separator)?;
        ensure!(!rows.is_empty(), "{name} is empty");
        let header_row = rows.remove(0);
        let header = header_row.cells.iter().map(|cell| cell.text.clone()).collect();
        let sheet = Self { name, header, header_row, rows, separator, bytes, wide_mark };
        sheet.rows.iter().try_for_each(|row| sheet.require_no_extra_cell(row))?;
        Ok(sheet)
    }

    /// A stray separator moves every later cell into the wrong column. Separators at a row's end do no harm.
    fn require_no_extra_cell(&self, row: &Row) -> Result<()> {
        let extra = row.cells.get(self.header.len()..).unwrap_or_default();
        let has_parted_number = || self.separator == b',' && (0..row.cells.len()).any(|at| row.could_part_a_number(at));
        ensure!(
            extra.is_empty() || (extra.iter().all(|cell| cell.text.is_empty()) && !has_parted_number()),
            "{}: it has more cells than the first line, which has to name the columns; put quotes round a cell with \
             a `{}` in it, or write a number with a decimal point",
            self.place(row),
            self.separator.escape_ascii()
        );
        Ok(())
    }

    /// Gives the file and the line, for a message.
    pub fn place(&self, row: &Row) -> String {
        format!("{}:{}", self.name, row.line)
    }

    /// Refuses an unknown code page, which would garble a file whose words are kept.
    pub(crate) fn require_unicode(&self) -> Result<()> {
        text::decode(&self.bytes).map(drop).with_context(|| format!("cannot read {}", self.name))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        let name = folded(name);
        self.header.iter().position(|title| folded(title) == name)
    }
}

/// Makes names equal that differ only in letter case, or in how accents are stored: macOS parts them from their
/// letters.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// Reads a number with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Gives `text` in a form that no spreadsheet runs as a formula.
pub(crate) fn inert(text: &str) -> String {
    let text = casebook_engine::report::visible::line(text);
    // A spreadsheet that expects semicolons would start a cell after each.
    let guarded = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '\t']) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    text.replace('\t', " ").split(';').map(guarded).collect::<Vec<_>>().join(";")
}
