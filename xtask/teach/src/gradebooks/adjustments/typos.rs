//! Finds typing errors that leave a row valid CSV, and that would give a wrong mark or show a student a `reason`.

use anyhow::{Result, ensure};

use crate::formats::sheet::{Row, Sheet};

const NUMBERS: &[&str] = &["score", "change", "extension_days", "days_late", "out_of"];
const TEXTS: &[&str] = &["comment", "reason"];

/// Refuses a row in which a comma may have parted one cell into two.
pub(crate) fn require_whole_cells(sheet: &Sheet, row: &Row) -> Result<()> {
    if sheet.separator != b',' {
        return Ok(());
    }
    for (at, (titles, cells)) in sheet.header.windows(2).zip(row.cells.windows(2)).enumerate() {
        let title = &*titles[0];
        let next_title = &*titles[1];
        let [text, next_text] = [&cells[0].text, &cells[1].text].map(|text| text.escape_debug());
        // Two numbers side by side are sound in a row that has all its cells, and `out_of` is checked by its value.
        let is_doubtful =
            TEXTS.contains(&next_title) || (row.cells.len() < sheet.header.len() && next_title != "out_of");
        ensure!(
            !(NUMBERS.contains(&title) && is_doubtful && row.could_part_a_number(at)),
            "`{text},{next_text}` could be one number or two cells; write a number with a decimal point, or put \
             quotes round the `{next_title}`"
        );
        // A comma in a sentence has a space after it. Some people type that after every comma.
        let is_parted = !cells[0].is_quoted && !cells[0].text.is_empty() && !cells[1].text.is_empty();
        let is_parted = is_parted && cells[1].follows_a_space && (!is_spaced(row) || cells[0].text.starts_with('"'));
        ensure!(
            !(TEXTS.contains(&title) && is_parted),
            "`{next_text}` could be the end of the `{title}`; put quotes round a cell with a comma, with no space \
             before them, or take out the space before the `{next_title}`"
        );
    }
    Ok(())
}

fn is_spaced(row: &Row) -> bool {
    row.cells[1..].iter().all(|cell| cell.follows_a_space || cell.text.is_empty()) && row.cells.len() > 2
}

/// Gives what each later line of a cell has under `student`. A quote that closes a row too late hides that row there.
pub(crate) fn names_within_cells(sheet: &Sheet, row: &Row) -> Vec<String> {
    let column = sheet.column("student").unwrap_or_default();
    let later_lines = row.cells.iter().flat_map(|cell| cell.text.split(['\r', '\n']).skip(1));
    let name = |line: &str| {
        let pieces: Vec<_> = line.split(char::from(sheet.separator)).collect();
        let is_prose = pieces.get(1)?.starts_with(' ') && !row.cells.get(1).is_some_and(|it| it.follows_a_space);
        pieces.get(column).filter(|_| !is_prose).map(|name| name.trim().to_owned())
    };
    later_lines.filter_map(name).collect()
}
