//! Reads the items with which an assignment's file starts the rubric.

use casebook_engine::words;
use toml_edit::Item;

use super::read::{Reader, number};
use super::{AssignmentPart, RubricItem};
use crate::marking::rounded;

const FORM: &str =
    r#"`[rubric.PART]`, and under it lines such as `no-cause = { points = -1, text = "Name the cause." }`"#;

impl Reader {
    pub(super) fn rubric(&mut self, rubric: &Item, parts: &[AssignmentPart]) -> Vec<(String, RubricItem)> {
        let mut items = Vec::new();
        let Some(rubric) = self.table(rubric, FORM) else { return items };
        for (name, of_part) in rubric.iter() {
            let Some(part) = parts.iter().find(|part| part.name == name) else {
                let remedy = words::suggest(name, &Vec::from_iter(parts.iter().map(|part| &*part.name)));
                self.wrong::<()>(
                    rubric.key(name).and_then(|key| key.span()),
                    format!("there is no part `{name}`"),
                    remedy,
                );
                continue;
            };
            for (key, item) in self.table(of_part, FORM).into_iter().flat_map(|table| table.iter()) {
                items.extend(self.rubric_item(item, part).map(|item| (format!("{name}/{key}"), item)));
            }
        }
        items
    }

    fn rubric_item(&mut self, item: &Item, part: &AssignmentPart) -> Option<RubricItem> {
        let table = self.table(item, FORM)?;
        self.keys_are(table, &["points", "text"]);
        let out_of = part.max_score;
        let text = table.get("text").and_then(Item::as_str).map(str::trim).filter(|text| !text.is_empty());
        let points = table.get("points").and_then(number).filter(|points| points.abs() <= out_of);
        let Some((text, points)) = text.zip(points) else {
            let problem = format!("an item needs a `text`, and `points` from -{out_of} to {out_of}");
            return self.wrong(item.span(), problem, format!("write {FORM}"));
        };
        Some(RubricItem { part: part.name.clone(), text: text.to_owned(), points: rounded(points), out_of })
    }
}
