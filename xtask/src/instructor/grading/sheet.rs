//! A CSV file as a spreadsheet saved it, in which a cell can be changed without touching another byte.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use casebook::text;
use unicode_normalization::UnicodeNormalization;

use crate::files;

const MAX_BYTES: usize = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Sheet {
    /// As messages give it.
    pub name: String,
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    header_start: usize,
    separator: u8,
    /// Any encoding that leaves ASCII as it is: what is not understood is passed on.
    bytes: Vec<u8>,
    /// The file's own start, if it is UTF-16 and `bytes` are not.
    wide_mark: Option<[u8; 2]>,
}

pub struct Row {
    pub line: usize,
    cells: Vec<String>,
    start: usize,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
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
        let mut offset = if bytes.starts_with(BYTE_ORDER_MARK) { 3 } else { 0 };
        let first_line =
            bytes[offset..].split(|byte| b"\r\n".contains(byte)).find(|line| !line.is_empty()).unwrap_or_default();
        let count = |separator: &u8| first_line.iter().filter(|byte| *byte == separator).count();
        let separator = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');
        if first_line.starts_with(b"sep=") {
            offset += first_line.len();
        }
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader.has_headers(false).flexible(true).delimiter(separator).from_reader(&bytes[offset..]);
        let mut rows = Vec::new();
        for record in reader.byte_records() {
            let record = record.with_context(|| format!("cannot read {name}"))?;
            let (after_previous, line) =
                record.position().map_or((0, 0), |it| (offset + it.byte() as usize, it.line() as usize));
            let gap = &bytes[after_previous..];
            let gap = &gap[..gap.iter().take_while(|byte| b"\r\n".contains(byte)).count()];
            let cells: Vec<_> = record.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                let line = line + gap.iter().filter(|byte| **byte == b'\n').count();
                rows.push(Row { line, cells, start: after_previous + gap.len() });
            }
        }
        ensure!(!rows.is_empty(), "{name} is empty");
        let Row { cells: header, start: header_start, .. } = rows.remove(0);
        Ok(Self { name, header, header_start, rows, separator, bytes, wide_mark })
    }

    /// For a file whose words are kept, which an unknown code page would garble.
    pub fn require_unicode(&self) -> Result<()> {
        text::decode(&self.bytes).map(drop).with_context(|| format!("cannot read {}", self.name))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|title| folded(title) == folded(name))
    }

    /// Whether the numbers in `columns` have decimal commas. Where none shows, semicolons between cells suggest it.
    pub fn has_decimal_commas(&self, columns: Range<usize>) -> bool {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let cells = || self.rows.iter().flat_map(|row| columns.clone().map(|column| row.cell(column)));
        let shows = |mark: char| {
            cells().filter_map(|cell| cell.split_once(mark)).any(|(a, b)| is_digits(a) && is_digits(b) && b.len() < 3)
        };
        shows(',') || (!shows('.') && self.separator == b';')
    }

    /// The file with new numbers in one column. `cells` are in the order of the rows.
    pub fn with_numbers(&self, column: usize, cells: &[(&Row, f64)], commas: bool) -> Vec<u8> {
        let (mut out, mut copied) = (Vec::new(), 0);
        for (row, number) in cells {
            let (span, lacking) = self.span(row.start, column);
            out.extend(&self.bytes[copied..span.start]);
            out.extend(std::iter::repeat_n(self.separator, lacking));
            out.extend(self.number_for(&span, *number, commas));
            copied = span.end;
        }
        out.extend(&self.bytes[copied..]);
        self.encoded(out)
    }

    /// As [`Self::with_numbers`], with only those rows, and only the `others` of the columns.
    pub fn excerpt(&self, column: usize, others: &[usize], cells: &[(&Row, f64)], commas: bool) -> Vec<u8> {
        let columns: BTreeSet<_> = others.iter().copied().chain([column]).collect();
        let mut out = if self.bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.to_vec() } else { Vec::new() };
        let rows = cells.iter().map(|(row, number)| (row.start, Some(*number)));
        for (start, number) in [(self.header_start, None)].into_iter().chain(rows) {
            let cell = |at: &usize| match (self.span(start, *at).0, number) {
                (span, Some(number)) if *at == column => self.number_for(&span, number, commas),
                (span, _) => self.bytes[span].to_vec(),
            };
            out.extend(columns.iter().map(cell).collect::<Vec<_>>().join(&self.separator));
            out.extend(self.line_end());
        }
        self.encoded(out)
    }

    /// The file with more rows, whose cells are given by their titles.
    pub fn with_rows(&self, rows: &[Vec<(&str, String)>]) -> Result<Vec<u8>> {
        let mut out = self.bytes.clone();
        out.extend(if out.ends_with(b"\n") { &[] } else { self.line_end() });
        let end = if self.line_end() == b"\n" { csv::Terminator::Any(b'\n') } else { csv::Terminator::CRLF };
        let mut csv = csv::WriterBuilder::new().delimiter(self.separator).terminator(end).from_writer(out);
        for row in rows {
            let cell = |at| row.iter().find(|(title, _)| self.column(title) == Some(at)).map_or("", |(_, cell)| cell);
            csv.write_record((0..self.header.len()).map(cell))?;
        }
        Ok(self.encoded(csv.into_inner()?))
    }

    fn line_end(&self) -> &'static [u8] {
        if self.bytes.windows(2).any(|pair| pair == b"\r\n") { b"\r\n" } else { b"\n" }
    }

    fn number_for(&self, cell: &Range<usize>, number: f64, commas: bool) -> Vec<u8> {
        let number = if commas { number.to_string().replace('.', ",") } else { number.to_string() };
        let is_quoted = self.bytes[cell.clone()].starts_with(b"\"") || number.as_bytes().contains(&self.separator);
        if is_quoted { format!("\"{number}\"") } else { number }.into()
    }

    fn encoded(&self, bytes: Vec<u8>) -> Vec<u8> {
        self.wide_mark.map(|mark| files::encoded_like(&mark, &String::from_utf8_lossy(&bytes))).unwrap_or(bytes)
    }

    /// Where a cell of the row at `row` is written, and how many separators a short row lacks before it.
    fn span(&self, row: usize, column: usize) -> (Range<usize>, usize) {
        let (mut start, mut position, mut is_in_quotes) = (row, 0, false);
        for at in row..=self.bytes.len() {
            match self.bytes.get(at) {
                Some(b'"') if self.bytes[start] == b'"' => is_in_quotes = !is_in_quotes,
                Some(_) if is_in_quotes => {}
                Some(byte) if *byte == self.separator && position < column => {
                    (start, position) = (at + 1, position + 1)
                }
                Some(byte) if *byte != self.separator && !b"\r\n".contains(byte) => {}
                _ if position == column => return (start..at, 0),
                _ => return (at..at, column - position),
            }
        }
        unreachable!("the end of the file ends every row")
    }
}

/// Equal for names that differ only in letter case, or in how accents are stored: macOS parts them from their letters.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// With a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `text` in a form that no spreadsheet runs as a formula.
pub fn inert(text: &str) -> String {
    let text = casebook::report::visible::line(text);
    // A spreadsheet that expects semicolons would start a cell after each.
    let guarded = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '\t']) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    text.replace('\t', " ").split(';').map(guarded).collect::<Vec<_>>().join(";")
}
