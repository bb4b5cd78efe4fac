//! What `watch` shows, fitted to one screen.

use casebook::report::{self, FAINT, GOOD, NOTICE, STRONG, diagnosis, visible};

use super::check::Findings;
use crate::course::Course;
use crate::exit::Exit;
use crate::standing::State;

const BAR_WIDTH: usize = 30;

pub struct View {
    pub states: Vec<State>,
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
        self.states[position].exit() == Exit::Done
    }

    pub fn render(&self, course: &Course, (columns, rows): (usize, usize)) -> Vec<String> {
        let height = |line: &String| report::plain(line).chars().count().div_ceil(columns).max(1);
        let lines = |text: &str| text.lines().map(str::to_owned).collect::<Vec<_>>();
        let foot = lines(&self.foot());
        let room = rows.saturating_sub(foot.iter().map(height).sum());
        let mut body = match self.list {
            Some(chosen) => self.listing(course, chosen).into_iter().skip((chosen + 2).saturating_sub(room)).collect(),
            None => lines(&self.body(course)),
        };
        let mut used = 0;
        let fitting = body.iter().take_while(|line| (used += height(line), used <= room).1).count();
        if fitting < body.len() {
            body.truncate(fitting.saturating_sub(1));
            let command = format!("; `cargo test -p {}` shows it all", course.entries[self.current].name());
            body.push(format!("\x1b[0m{FAINT}…{}{FAINT:#}", if self.list.is_some() { "" } else { &command }));
        }
        [body, foot].concat()
    }

    fn body(&self, course: &Course) -> String {
        let (entry, Findings { state, summary, detail, hint, cases_run }) =
            (&course.entries[self.current], &self.findings);
        let mut out = self.news.as_ref().map(|news| format!("{GOOD}{news}{GOOD:#}\n\n")).unwrap_or_default();
        let places = format!("read {}\nedit {}", entry.path("README.md"), diagnosis::place_to_edit(&entry.home));
        out += &format!("{FAINT}{}{FAINT:#}\n\n", visible::lines(&places));
        out += &match (state, cases_run) {
            (Some(_), _) => summary.clone(),
            (None, (_, 0)) => format!("{STRONG}{}{STRONG:#}: compiling\n", entry.name()),
            (None, (run, all)) => format!("{STRONG}{}{STRONG:#}: running {}\n", entry.name(), bar(*run, *all)),
        };
        if self.shows_hint && state.is_some() {
            out += &format!("\n{NOTICE}hint{NOTICE:#}: {}\n", hint.as_deref().unwrap_or("there is none for this"));
        }
        if detail.is_empty() { out } else { format!("{out}\n{detail}") }
    }

    fn listing(&self, course: &Course, chosen: usize) -> Vec<String> {
        let width = course.entries.iter().map(|entry| entry.name().len()).max().unwrap_or(0);
        let line = |(position, entry): (usize, &crate::course::Entry)| {
            let mark = if position == chosen { '>' } else { ' ' };
            let style = if self.is_done(position) { GOOD } else { FAINT };
            let (week, words) = (visible::line(&entry.week), self.states[position].words());
            format!("{mark} {week}  {:width$}  {style}{words}{style:#}", entry.name())
        };
        course.entries.iter().enumerate().map(line).collect()
    }

    fn foot(&self) -> String {
        let done = (0..self.states.len()).filter(|position| self.is_done(*position)).count();
        let keys: &[_] = match self.list {
            Some(_) => &[("↑↓", "choose"), ("enter", "open"), ("l", "back"), ("q", "quit")],
            None => &[("h", "hint"), ("n", "next"), ("l", "list"), ("r", "run again"), ("q", "quit")],
        };
        let keys: Vec<_> = keys.iter().map(|(key, does)| format!("{STRONG}{key}{STRONG:#} {does}")).collect();
        format!("\n{} exercises done\n{}", bar(done, self.states.len()), keys.join("   "))
    }
}

fn bar(done: usize, all: usize) -> String {
    let filled = BAR_WIDTH * done / all;
    format!("[{GOOD}{}{GOOD:#}{}] {done}/{all}", "#".repeat(filled), "-".repeat(BAR_WIDTH - filled))
}
