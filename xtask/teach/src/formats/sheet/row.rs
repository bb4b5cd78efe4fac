//! The rows of a CSV file, with the place of each cell in it.

use std::ops::Range;

use anyhow::{Result, ensure};
use casebook_engine::report::visible;
use csv_core::ReadFieldResult;

pub struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// The text has no quotes or spaces around it.
    pub text: String,
    pub(crate) is_quoted: bool,
    pub(crate) follows_a_space: bool,
    /// The span covers the cell as it is written, with its quotes.
    pub(crate) span: Range<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// Says whether this cell and the next could be one number that its decimal comma has parted, as `4,5` could.
    pub(crate) fn could_part_a_number(&self, column: usize) -> bool {
        let Some([whole, fraction]) = self.cells.get(column..column + 2) else { return false };
        let is_bare = !whole.is_quoted && !fraction.is_quoted && !fraction.follows_a_space;
        is_bare
            && is_digits(whole.text.trim_start_matches(['\'', '+', '-', '−', '–']))
            && is_digits(fraction.text.trim_end_matches(['%', ' ']))
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads the rows that are not blank, from `start` on. Messages call the file `name`.
pub(crate) fn read_all(name: &str, bytes: &[u8], start: usize, separator: u8) -> Result<Vec<Row>> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let line_ends = line_ends(bytes);
    let line_at = |at: usize| 1 + line_ends.partition_point(|end| *end < at);
    let mut buffer = vec![0; bytes.len() + 1];
    let mut rows = Vec::new();
    let mut cells = Vec::<Cell>::new();
    let mut at = start;
    loop {
        let (mut result, read, length) = reader.read_field(&bytes[at..], &mut buffer);
        let mut span = at..at + read;
        at += read;
        if result == ReadFieldResult::InputEmpty {
            // Empty input tells the reader that the file has ended.
            (result, ..) = reader.read_field(&[], &mut []);
        } else if read > 0 {
            // The reader took the separator or the line's end too.
            span.end -= 1;
        }
        let ReadFieldResult::Field { record_end } = result else { return Ok(rows) };
        if cells.is_empty() {
            span.start += bytes[span.clone()].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        }
        let written = &bytes[span.clone()];
        let text = String::from_utf8_lossy(&buffer[..length]);
        ensure!(
            has_sound_quotes(&String::from_utf8_lossy(written), &text),
            "{name}:{}: the quote before `{}` is not closed where its cell ends; close it, and write each quote \
             inside the cell twice",
            line_at(span.start),
            visible::window(&visible::line(text.split(['\r', '\n']).next().unwrap_or_default()), 0, 40)
        );
        cells.push(Cell {
            text: text.trim().to_owned(),
            is_quoted: written.starts_with(b"\""),
            follows_a_space: written.starts_with(b" "),
            span,
        });
        if record_end {
            let row = Row { line: line_at(cells[0].span.start), cells: std::mem::take(&mut cells) };
            if row.cells.iter().any(|cell| !cell.text.is_empty()) {
                rows.push(row);
            }
        }
    }
}

/// The reader accepts any quotes. They are sound if quoting the text that it read gives what was written.
fn has_sound_quotes(written: &str, text: &str) -> bool {
    let trimmed = written.trim_end();
    let inside = text.strip_suffix(&written[trimmed.len()..]).unwrap_or(text);
    !written.starts_with('"') || trimmed == format!("\"{}\"", inside.replace('"', "\"\""))
}

fn line_ends(bytes: &[u8]) -> Vec<usize> {
    let is_end = |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    (0..bytes.len()).filter(is_end).collect()
}
