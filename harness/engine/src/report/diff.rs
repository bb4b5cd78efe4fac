//! Shows values, and how two of them differ.

use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{DiffOp, DiffTag};

use super::{BAD, FAINT, GOOD, layout, visible};
use crate::value::{Rules, Value, path_text};
use crate::words::counted;

const CONTEXT_LINES: usize = 3;
/// The most lines of one side of one change, and of a value shown whole.
const MOST_LINES_IN_A_ROW: usize = 30;
const MOST_LINES: usize = 200;
const WIDTH: usize = 160;
/// After this, the search for the shortest diff settles for a longer one.
const DEADLINE: Duration = Duration::from_millis(300);

/// Shows a value by itself, cut short if it is long.
pub fn show(value: &Value) -> String {
    let lines = layout::lines(value);
    let mut shown: Vec<_> =
        lines.iter().take(MOST_LINES_IN_A_ROW).map(|line| visible::window(line, 0, WIDTH)).collect();
    if lines.len() > shown.len() {
        shown.push(format!("{FAINT}… {}{FAINT:#}", counted(lines.len() - shown.len(), "more line")));
    }
    shown.join("\n")
}

pub(super) fn show_whole(value: &Value) -> String {
    layout::lines(value).join("\n")
}

/// Shows two values that differ under `rules`, as a diff followed by the first differing path.
pub fn values(labels: [&str; 2], expected: &Value, actual: &Value, rules: &Rules) -> String {
    let mut out = lines(labels, &layout::lines(expected), &layout::lines(&rules.align(expected, actual)));
    if let Some(path) = rules.first_difference(expected, actual).filter(|path| !path.is_empty()) {
        out += &format!("\nfirst difference at {}", visible::short_line(&path_text(&path), WIDTH));
    }
    out
}

/// Shows how two texts differ, line by line.
pub fn texts(labels: [&str; 2], old: &str, new: &str) -> String {
    let shown = |text: &str| text.split('\n').map(visible::text_line).collect::<Vec<_>>();
    let (old, new) = old.strip_suffix('\n').zip(new.strip_suffix('\n')).unwrap_or((old, new));
    lines(labels, &shown(old), &shown(new))
}

fn lines(labels: [&str; 2], old: &[String], new: &[String]) -> String {
    let mut out = vec![format!("{BAD}- {}{BAD:#}  {GOOD}+ {}{GOOD:#}", labels[0], labels[1])];
    let changes = changes(old, new);
    for (index, change) in changes.iter().enumerate() {
        let (tag, old_range, new_range) = change.as_tag_tuple();
        if out.len() > MOST_LINES && tag != DiffTag::Equal {
            let more = changes[index..].iter().filter(|change| change.tag() != DiffTag::Equal).count();
            out.push(format!("{FAINT}  … {}{FAINT:#}", counted(more, "more change")));
            break;
        }
        match tag {
            DiffTag::Equal => fold(&old[old_range], index == 0, index + 1 == changes.len(), &mut out),
            _ => replace(&old[old_range], &new[new_range], &mut out),
        }
    }
    out.join("\n")
}

/// The library's shorter call would have each student compile all of its algorithms.
fn changes(old: &[String], new: &[String]) -> Vec<DiffOp> {
    let mut found = Compact::new(Replace::new(Capture::new()), old, new);
    let deadline = Instant::now() + DEADLINE;
    let Ok(()) = myers::diff_deadline(&mut found, old, 0..old.len(), new, 0..new.len(), Some(deadline));
    found.into_inner().into_inner().into_ops()
}

fn fold(equal: &[String], is_first: bool, is_last: bool, out: &mut Vec<String>) {
    let head = if is_first { 0 } else { CONTEXT_LINES };
    let tail = if is_last { 0 } else { CONTEXT_LINES };
    let context = |line: &String| format!("  {}", visible::window(line, 0, WIDTH));
    match equal.len().saturating_sub(head + tail) {
        0..=CONTEXT_LINES => out.extend(equal.iter().map(context)),
        folded => {
            out.extend(equal[..head].iter().map(context));
            out.push(format!("{FAINT}  … {folded} equal lines{FAINT:#}"));
            out.extend(equal[head + folded..].iter().map(context));
        }
    }
}

fn replace(old: &[String], new: &[String], out: &mut Vec<String>) {
    let pairs = || old.iter().zip(new).take(MOST_LINES_IN_A_ROW);
    let first_differences: Vec<_> =
        pairs().map(|(a, b)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()).collect();
    for (sign, style, side) in [('-', BAD, old), ('+', GOOD, new)] {
        for (index, line) in side.iter().take(MOST_LINES_IN_A_ROW).enumerate() {
            let shown = visible::window(line, first_differences.get(index).copied().unwrap_or(0), WIDTH);
            out.push(format!("{style}{sign} {shown}{style:#}"));
        }
        if side.len() > MOST_LINES_IN_A_ROW {
            out.push(format!("{style}{sign} … {}{style:#}", counted(side.len() - MOST_LINES_IN_A_ROW, "more line")));
        }
    }
    // Latin a and Cyrillic а print alike, so such characters are also given by number.
    for ((a, b), &focus) in pairs().zip(&first_differences) {
        if let (Some(a), Some(b)) = (a.chars().nth(focus), b.chars().nth(focus))
            && [a, b].iter().any(|&c| !c.is_ascii() && !"│·→␍".contains(c))
        {
            out.push(format!("? - has {a} (U+{:04X}) where + has {b} (U+{:04X})", u32::from(a), u32::from(b)));
        }
    }
}
