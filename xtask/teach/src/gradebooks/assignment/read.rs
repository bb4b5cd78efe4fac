//! Reads the assignment's file, and finds every mistake in it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use casebook_course::files;
use casebook_engine::report::errors;
use casebook_engine::table::{Source, TableError};
use casebook_engine::text;
use casebook_engine::words::{self, counted};
use jiff::civil::DateTime;
use jiff::tz::Offset;
use toml_edit::{Document, Item, TableLike};

use super::{Assignment, AssignmentPart, Due, Penalty, Reveal};
use crate::marking::rounded;

const MAX_BYTES: usize = 1 << 20;
const MOST_SHOWN: usize = 20;
const KEYS: &[&str] = &["format", "due", "late", "compile_error", "reveal", "exercises", "by_hand", "rubric"];
/// No part may have the name of another column of totals.csv.
const TAKEN: &[&str] = &["student", "change", "late_penalty", "total", "max_score"];
const DUE: &str = "due = 2027-02-05T23:59:00+01:00";
const LATE: &str = "late = { per_day = 0.1, at_most = 0.5 }";

type Span = Option<Range<usize>>;

impl Assignment {
    /// `exercises` are those of the course.
    pub fn read(path: &Path, exercises: &[&str]) -> Result<Self> {
        let name = files::shown(path);
        let text = text::read(path, MAX_BYTES).with_context(|| format!("cannot read {name}"))?;
        let mut reader = Reader { source: Source::new(name.clone(), text::with_lf(&text)), errors: Vec::new() };
        let assignment = match Document::parse(reader.source.text.clone()) {
            Ok(document) => Some(reader.assignment(document.as_table(), exercises)),
            Err(error) => reader.syntax(&error),
        };
        if let Some(assignment) = assignment.filter(|_| reader.errors.is_empty()) {
            return Ok(assignment);
        }
        reader.errors.sort_by_key(|error| error.place.as_ref().map(|(_, span)| span.start));
        let shown: Vec<_> = reader.errors.iter().take(MOST_SHOWN).map(errors::one).collect();
        bail!("{name} has {}, so nothing was graded\n\n{}", counted(reader.errors.len(), "mistake"), shown.join("\n\n"))
    }
}

pub(super) struct Reader {
    source: Arc<Source>,
    errors: Vec<TableError>,
}

impl Reader {
    pub(super) fn wrong<T>(&mut self, span: Span, problem: impl Into<String>, remedy: impl Into<String>) -> Option<T> {
        let place = Some((self.source.clone(), span.unwrap_or(0..0)));
        let problem = problem.into();
        let remedy = remedy.into();
        self.errors.push(TableError { place, case: None, problem, remedy, about_pins: false });
        None
    }

    fn syntax<T>(&mut self, error: &toml_edit::TomlError) -> Option<T> {
        let (_, line) = self.source.line_at(error.span().map_or(0, |span| span.start));
        let remedy = match self.source.text[line].trim_start() {
            _ if error.message().contains("duplicate") => "keep one of the two".to_owned(),
            line if line.contains(['\u{a0}', '\r']) => {
                "replace the invisible character here with a plain space or line end".to_owned()
            }
            line if line.starts_with("due") => format!("write the year first, as in `{DUE}`"),
            line if line.starts_with("late") => format!("write shares with a decimal point, as in `{LATE}`"),
            _ => "write `name = value`, with a decimal point in a number and plain \" round a word".to_owned(),
        };
        self.wrong(error.span(), error.message(), remedy)
    }

    fn assignment(&mut self, root: &dyn TableLike, exercises: &[&str]) -> Assignment {
        self.keys_are(root, KEYS);
        let _: Option<()> = match root.get("format") {
            None => self.wrong(None, "`format` is missing", "start the file with `format = 1`"),
            Some(item) if item.as_integer() == Some(1) => None,
            Some(item) => self.wrong(item.span(), "this Casebook reads format 1", "write `format = 1`"),
        };
        let mut parts = Vec::new();
        if root.get("exercises").is_none_or(|item| item.as_table_like().is_some_and(TableLike::is_empty)) {
            let remedy = format!(
                "add `[exercises]`, and under it a line such as `{} = 5`",
                exercises.first().unwrap_or(&"NAME")
            );
            self.wrong::<()>(root.get("exercises").and_then(Item::span), "no exercise is named", remedy);
        }
        for (key, is_by_hand) in [("exercises", false), ("by_hand", true)] {
            let table =
                root.get(key).and_then(|item| self.table(item, &format!("`[{key}]`, with `NAME = POINTS` under it")));
            if let Some(table) = table {
                self.parts(table, is_by_hand, exercises, &mut parts);
            }
        }
        if let Some(late) = root.key("late").filter(|_| !root.contains_key("due")) {
            self.wrong::<()>(late.span(), "`late` needs a time to be late for", format!("add one, as in `{DUE}`"));
        }
        let reveals = [("count", Reveal::Count), ("why", Reveal::Why), ("all", Reveal::All)];
        Assignment {
            rubric: root.get("rubric").map(|item| self.rubric(item, &parts)).unwrap_or_default(),
            parts,
            due: root.get("due").and_then(|item| self.due(item)),
            late: root.get("late").and_then(|item| self.penalty(item)),
            reviews_compile_errors: self.choice(root, "compile_error", &[("zero", false), ("review", true)]),
            reveal: self.choice(root, "reveal", &reveals),
        }
    }

    pub(super) fn keys_are(&mut self, table: &dyn TableLike, known: &[&str]) {
        for (key, _) in table.iter().filter(|(key, _)| !known.contains(key)) {
            let span = table.key(key).and_then(|key| key.span());
            self.wrong::<()>(span, format!("there is no key `{key}` here"), words::suggest(key, known));
        }
    }

    pub(super) fn table<'i>(&mut self, item: &'i Item, form: &str) -> Option<&'i dyn TableLike> {
        item.as_table_like().or_else(|| self.wrong(item.span(), "this has to be a table", format!("write {form}")))
    }

    /// The first of `choices` is the default.
    fn choice<T: Copy>(&mut self, table: &dyn TableLike, key: &str, choices: &[(&str, T)]) -> T {
        let chosen = table.get(key).and_then(|item| {
            choices.iter().find(|(word, _)| item.as_str() == Some(word)).or_else(|| {
                let words: Vec<_> = choices.iter().map(|(word, _)| format!("\"{word}\"")).collect();
                self.wrong(item.span(), format!("`{key}` cannot be this"), format!("write {}", words.join(" or ")))
            })
        });
        chosen.unwrap_or(&choices[0]).1
    }

    fn parts(&mut self, table: &dyn TableLike, is_by_hand: bool, exercises: &[&str], parts: &mut Vec<AssignmentPart>) {
        for (name, item) in table.iter() {
            let span = table.key(name).and_then(|key| key.span());
            let mut taken = TAKEN.iter().copied().chain(parts.iter().map(|part| &*part.name));
            let points = if KEYS.contains(&name) && name != "rubric" && !exercises.contains(&name) {
                self.wrong(span, format!("`{name}` is taken for a part here"), "move it above the first `[heading]`")
            } else if !is_by_hand && !exercises.contains(&name) {
                self.wrong(span, format!("the course has no exercise `{name}`"), words::suggest(name, exercises))
            } else if name.is_empty() || name.trim() != name || taken.any(|it| it.eq_ignore_ascii_case(name)) {
                self.wrong(span, format!("a part cannot be called `{name}`"), "give it a name of its own")
            } else {
                number(item).filter(|points| (0.01..=1e6).contains(points)).or_else(|| {
                    self.wrong(item.span(), "these are no points", "give a number from 0.01 to 1000000, without quotes")
                })
            };
            parts.extend(points.map(|points| AssignmentPart {
                name: name.to_owned(),
                max_score: rounded(points),
                is_by_hand,
            }));
        }
    }

    fn due(&mut self, item: &Item) -> Option<Due> {
        let written = item.as_datetime().copied().or_else(|| item.as_str()?.parse().ok());
        let problem = match written.map(|it| (it.date, it.time, it.offset)) {
            Some((Some(date), Some(time), Some(offset))) => {
                let [month, day, hour, minute, second] =
                    [date.month, date.day, time.hour, time.minute, time.second.unwrap_or(0)].map(u8::cast_signed);
                let time = DateTime::new(date.year.cast_signed(), month, day, hour, minute, second, 0);
                let minutes = if let toml_edit::Offset::Custom { minutes } = offset { minutes } else { 0 };
                match (time, Offset::from_seconds(i32::from(minutes) * 60)) {
                    (Ok(time), Ok(offset)) => return Some(Due { time, offset }),
                    _ => "there is no such time",
                }
            }
            Some((Some(_), Some(_), None)) => "this does not say by which clock",
            Some((Some(_), None, _)) => "this does not say when on that day",
            _ => "this is no date and time",
        };
        self.wrong(item.span(), problem, format!("give the date, the time and the offset from UTC, as in `{DUE}`"))
    }

    fn penalty(&mut self, item: &Item) -> Option<Penalty> {
        let table = self.table(item, &format!("`{LATE}`"))?;
        let known = self.errors.len();
        self.keys_are(table, &["per_day", "at_most", "grace_minutes"]);
        if !table.contains_key("per_day") && self.errors.len() == known {
            return self.wrong(item.span(), "`per_day` is missing", format!("write `{LATE}`"));
        }
        let [per_day, at_most] = ["per_day", "at_most"].map(|key| {
            let item = table.get(key)?;
            number(item).filter(|share| (0.0..=1.0).contains(share)).or_else(|| {
                self.wrong(item.span(), format!("`{key}` is a share of the total, from 0 to 1"), "write 0.1 for 10%")
            })
        });
        let grace_minutes = table.get("grace_minutes").and_then(|item| {
            item.as_integer().and_then(|minutes| u32::try_from(minutes).ok()).or_else(|| {
                self.wrong(item.span(), "this is no whole number of minutes", "write one such as `grace_minutes = 15`")
            })
        });
        Some(Penalty { per_day: per_day?, at_most: at_most.unwrap_or(1.0), grace_minutes: grace_minutes.unwrap_or(0) })
    }
}

pub(super) fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64))
}
