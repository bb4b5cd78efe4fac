//! What `watch` shows, fitted to one screen.

use casebook_engine::report::{FAINT, GOOD, NOTICE, STRONG, visible};
use casebook_engine::sources;

use super::event::Findings;
use super::fit;
use crate::course::Course;
use crate::exit::Exit;
use crate::status::row::State;

const BAR_WIDTH: usize = 30;
/// A failure ends with what came of the call, so a long one is cut above these.
const LAST_ROWS: usize = 3;
/// In a lower window, the paths give way to the findings.
const ROOMY_ROWS: usize = 20;

#[derive(Default)]
pub struct View {
    /// By exercise. `None` while it is being checked.
    pub states: Vec<Option<State>>,
    pub current: usize,
    pub findings: Findings,
    /// What has just happened, such as the last exercise being done.
    pub news: Option<String>,
    pub shows_hint: bool,
    /// The chosen line, while the list is open.
    pub list: Option<usize>,
}

impl View {
    pub fn is_done(&self, position: usize) -> bool {
        self.states[position].is_some_and(|state| state.exit() == Exit::Done)
    }

    pub fn is_settled(&self) -> bool {
        self.states.iter().all(Option::is_some)
    }

    /// No more than `rows` lines, of no more than `columns`.
    pub fn render(&self, course: &Course, (columns, rows): (usize, usize)) -> Vec<String> {
        let is_roomy = rows >= ROOMY_ROWS;
        let mut foot = fit::prose(&self.foot(columns), columns);
        foot.drain(..foot.len().saturating_sub(rows / 3).max(usize::from(!is_roomy)));
        let room = rows - foot.len();
        let mut body = match self.list {
            Some(chosen) => {
                let shown =
                    self.listing(course, chosen).into_iter().skip((chosen + 2).saturating_sub(room).min(chosen));
                shown.flat_map(|line| fit::data(&line, columns).into_iter().take(1)).collect()
            }
            None => {
                [fit::prose(&self.head(course, is_roomy), columns), fit::data(&self.findings.detail, columns)].concat()
            }
        };
        if body.len() > room {
            body.retain(|line| !line.is_empty());
        }
        if body.len() > room {
            let more = format!("… `cargo test -p {}` shows it all", course.entries[self.current].name());
            let more = if self.list.is_some() || more.chars().count() > columns { "…" } else { &more };
            let shows_a_case = self.list.is_none() && self.findings.cases_run.1 > 0;
            let ending = body.split_off(body.len() - if shows_a_case && is_roomy { LAST_ROWS } else { 0 });
            body.truncate(room.saturating_sub(1 + ending.len()).max(1));
            body.extend((room > 1).then(|| format!("\x1b[0m{FAINT}{more}{FAINT:#}")));
            body.extend(ending);
        }
        [body, foot].concat()
    }

    fn head(&self, course: &Course, is_roomy: bool) -> String {
        let entry = &course.entries[self.current];
        let Findings { state, summary, detail, hint, cases_run } = &self.findings;
        let all_done = self.states.iter().all(|state| *state == Some(State::Done));
        let news = all_done.then_some("Every exercise is done. `cargo xtask submit` zips your work.");
        let mut out = news.or(self.news.as_deref()).map(|news| format!("{GOOD}{news}{GOOD:#}\n\n")).unwrap_or_default();
        if is_roomy {
            let table = entry.home.own_table().map(|table| format!("\nfill {table}")).unwrap_or_default();
            let places =
                format!("read {}\nedit {}{table}", entry.path("README.md"), sources::place_to_edit(&entry.home));
            out += &format!("{FAINT}{}{FAINT:#}\n\n", visible::lines(&places));
        }
        out += &match (state, cases_run) {
            (Some(_), _) => summary.clone(),
            (None, (_, 0)) => format!("{STRONG}{}{STRONG:#}: compiling\n", entry.name()),
            (None, (run, all)) => format!("{STRONG}{}{STRONG:#}: running, {run}/{all} cases so far\n", entry.name()),
        };
        if self.shows_hint && (state.is_some() || !detail.is_empty()) {
            out += &format!("\n{NOTICE}hint{NOTICE:#}: {}\n", hint.as_deref().unwrap_or("there is none for this"));
        }
        if detail.is_empty() { out } else { out + "\n" }
    }

    fn listing(&self, course: &Course, chosen: usize) -> Vec<String> {
        let width = course.entries.iter().map(|entry| entry.name().len()).max().unwrap_or(0);
        let line = |(position, entry): (usize, &crate::course::Entry)| {
            let mark = if position == chosen { '>' } else { ' ' };
            let style = if self.is_done(position) { GOOD } else { FAINT };
            let week = visible::line(&entry.week);
            let words = self.states[position].map_or("being checked", State::words);
            format!("{mark} {week}  {:width$}  {style}{words}{style:#}", entry.name())
        };
        course.entries.iter().enumerate().map(line).collect()
    }

    fn foot(&self, columns: usize) -> String {
        let done = (0..self.states.len()).filter(|position| self.is_done(*position)).count();
        let keys: &[_] = match self.list {
            Some(_) => &[("↑↓", "choose"), ("enter", "open"), ("l", "back"), ("q", "quit")],
            None => &[("h", "hint"), ("n", "next"), ("l", "list"), ("r", "rerun"), ("q", "quit")],
        };
        let keys: Vec<_> = keys.iter().map(|(key, does)| format!("{STRONG}{key}{STRONG:#} {does}")).collect();
        let all = self.states.len();
        let words = format!("{done}/{} exercises done", self.states.len());
        let width = columns.saturating_sub(words.len() + "[] ".len()).min(BAR_WIDTH);
        let filled = width * done / all;
        let bar = format!("[{GOOD}{}{GOOD:#}{}]", "#".repeat(filled), "-".repeat(width - filled));
        format!("\n{bar} {words}\n{}", keys.join("  "))
    }
}
