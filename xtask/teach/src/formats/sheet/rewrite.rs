//! Changes a sheet's cells, and leaves its other bytes as they were.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use casebook_course::files;

use super::row::is_digits;
use super::{BYTE_ORDER_MARK, Row, Sheet};

impl Sheet {
    /// Says whether the numbers in `columns` have decimal commas. Where none shows, semicolons between cells suggest
    /// it.
    pub(crate) fn has_decimal_commas(&self, columns: Range<usize>) -> bool {
        let cells = || self.rows.iter().flat_map(|row| columns.clone().map(|column| row.cell(column)));
        let shows = |mark: char| {
            cells().filter_map(|cell| cell.split_once(mark)).any(|(a, b)| is_digits(a) && is_digits(b) && b.len() < 3)
        };
        shows(',') || (!shows('.') && self.separator == b';')
    }

    /// Gives the file with new numbers in one column. `cells` are in the order of the rows.
    pub(crate) fn with_numbers(&self, column: usize, cells: &[(&Row, f64)], commas: bool) -> Vec<u8> {
        let mut out = Vec::new();
        let mut copied = 0;
        for (row, number) in cells {
            let span = span(row, column);
            let lacking_separators = (column + 1).saturating_sub(row.cells.len());
            out.extend(&self.bytes[copied..span.start]);
            out.extend(std::iter::repeat_n(self.separator, lacking_separators));
            out.extend(self.number_for(&span, *number, commas));
            copied = span.end;
        }
        out.extend(&self.bytes[copied..]);
        self.encoded(out)
    }

    /// Does as [`Self::with_numbers`] does, with only those rows, and only the `others` of the columns.
    pub(crate) fn excerpt(&self, column: usize, others: &[usize], cells: &[(&Row, f64)], commas: bool) -> Vec<u8> {
        let columns: BTreeSet<_> = others.iter().copied().chain([column]).collect();
        let line_end = self.line_end();
        let mut out = if self.bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.to_vec() } else { Vec::new() };
        let rows = cells.iter().map(|(row, number)| (*row, Some(*number)));
        for (row, number) in [(&self.header_row, None)].into_iter().chain(rows) {
            let cell = |at: &usize| match number {
                Some(number) if *at == column => self.number_for(&span(row, *at), number, commas),
                _ => self.bytes[span(row, *at)].to_vec(),
            };
            out.extend(columns.iter().map(cell).collect::<Vec<_>>().join(&self.separator));
            out.extend(line_end);
        }
        self.encoded(out)
    }

    /// Gives the file with more rows, whose cells are named by their titles.
    pub(crate) fn with_rows(&self, rows: &[Vec<(&str, String)>]) -> Result<Vec<u8>> {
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
}

/// A cell that a short row lacks is an empty one at the row's end.
fn span(row: &Row, column: usize) -> Range<usize> {
    let end = row.cells.last().map_or(0, |cell| cell.span.end);
    row.cells.get(column).map_or(end..end, |cell| cell.span.clone())
}
