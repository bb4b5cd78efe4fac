//! Lays out what `watch` shows, to fit one screen.

use casebook_engine::report::{FAINT, GOOD, NOTICE, STRONG, visible};
use casebook_engine::sources;

use super::event::CheckResult;
use super::fit;
use crate::course::{Course, Entry};
use crate::plumbing::exit::Exit;
use crate::student::status::row::State;

const BAR_WIDTH: usize = 30;
/// A failure ends with what came of the call, so a long one is cut above these.
const LAST_ROWS: usize = 3;
/// In a lower window, the paths give way to the result.
const ROOMY_ROWS: usize = 20;

#[derive(Default)]
pub(crate) struct View {
    /// Each exercise has a state here, which is `None` while it is being checked.
    pub(crate) states: Vec<Option<State>>,
    pub current: usize,
    pub result: CheckResult,
    /// This tells what has just happened, such as the last exercise being done.
    pub(crate) news: Option<String>,
    pub(crate) shows_hint: bool,
    /// This is the chosen line, while the list is open.
    pub list: Option<usize>,
}

impl View {
    pub(crate) fn is_done(&self, position: usize) -> bool {
        self.states[position].is_some_and(|state| state.exit() == Exit::Done)
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.states.iter().all(Option::is_some)
    }

    /// Gives no more than `rows` lines, of no more than `columns`.
    pub(crate) fn render(&self, course: &Course, (columns, rows): (usize, usize)) -> Vec<String> {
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
                [fit::prose(&self.head(course, is_roomy), columns), fit::data(&self.result.detail, columns)].concat()
            }
        };
        if body.len() > room {
            body.retain(|line| !line.is_empty());
        }
        if body.len() > room {
            let more = format!("… `{}` shows it all", course.entries[self.current].home.test_command());
            let more = if self.list.is_some() || more.chars().count() > columns { "…" } else { &more };
            let shows_a_case = self.list.is_none() && self.result.case_count > 0;
            let ending = body.split_off(body.len() - if shows_a_case && is_roomy { LAST_ROWS } else { 0 });
            body.truncate(room.saturating_sub(1 + ending.len()).max(1));
            if room > 1 {
                body.push(format!("\x1b[0m{FAINT}{more}{FAINT:#}"));
            }
            body.extend(ending);
        }
        [body, foot].concat()
    }

    fn head(&self, course: &Course, is_roomy: bool) -> String {
        let entry = &course.entries[self.current];
        let CheckResult { state, summary, detail, hint, cases_run, case_count } = &self.result;
        let all_done = self.states.iter().all(|state| *state == Some(State::Done));
        let verb_command = entry.home.conventions.words.verb_command;
        let news = match all_done {
            true => Some(format!("Every exercise is done. `{verb_command} submit` zips your work.")),
            false => self.news.clone(),
        };
        let mut out = news.map(|news| format!("{GOOD}{news}{GOOD:#}\n\n")).unwrap_or_default();
        if is_roomy {
            let table = entry.home.own_table().map(|table| format!("\nfill {table}")).unwrap_or_default();
            let places =
                format!("read {}\nedit {}{table}", entry.path("README.md"), sources::place_to_edit(&entry.home));
            out += &format!("{FAINT}{}{FAINT:#}\n\n", visible::lines(&places));
        }
        out += &match (state, case_count) {
            (Some(_), _) => summary.clone(),
            (None, 0) => format!("{STRONG}{}{STRONG:#}: compiling\n", entry.name()),
            (None, _) => {
                format!("{STRONG}{}{STRONG:#}: running, {cases_run}/{case_count} cases so far\n", entry.name())
            }
        };
        if self.shows_hint && (state.is_some() || !detail.is_empty()) {
            out += &format!("\n{NOTICE}hint{NOTICE:#}: {}\n", hint.as_deref().unwrap_or("there is none for this"));
        }
        if detail.is_empty() { out } else { out + "\n" }
    }

    fn listing(&self, course: &Course, chosen: usize) -> Vec<String> {
        let width = course.entries.iter().map(|entry| entry.name().len()).max().unwrap_or(0);
        let line = |(position, entry): (usize, &Entry)| {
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
