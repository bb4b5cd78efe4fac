//! Sums up a whole run in a few lines, since green tests alone would hide that the candidate is flawed.

use super::{BAD, NOTICE, STRONG, some_of};
use crate::exercise::{Exercise, Scope, Verdicts};
use crate::judge::Conformance;
use crate::table::ungraded_files;
use crate::words::counted;

const MOST_NAMED: usize = 3;

pub fn render(exercise: &Exercise, verdicts: &Verdicts) -> String {
    let all = exercise.cases(Scope::All).len();
    let public = exercise.cases(Scope::Public).len();
    let hidden = if all > public { format!(", {} of them hidden", all - public) } else { String::new() };
    let mut out = format!("{STRONG}{}{STRONG:#}: {}{hidden}\n", exercise.home.name, counted(all, "case"));
    let width = exercise.declarations.implementations.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for (implementation, name) in exercise.declarations.implementations.iter().enumerate() {
        let mut passed = 0;
        let mut declared = Vec::new();
        let mut undeclared = Vec::new();
        for slot in exercise.slots_of(implementation, Scope::All) {
            let verdict = verdicts.get(&slot);
            passed += usize::from(verdict.is_some_and(|verdict| verdict.passed()));
            match verdict.map(|verdict| verdict.conformance) {
                Some(Conformance::Passes) => {}
                Some(Conformance::FailsAsDeclared) => declared.push(exercise.case(slot.at).id.clone()),
                _ => undeclared.push(exercise.case(slot.at).id.clone()),
            }
        }
        out += &format!("  {:<width$}  passed {passed}/{all}", exercise.home.label(name));
        if !declared.is_empty() {
            out += &format!("; failed as declared: {}", some_of(&declared, MOST_NAMED));
        }
        if !undeclared.is_empty() {
            out += &format!("; {BAD}not as declared: {}{BAD:#}", some_of(&undeclared, MOST_NAMED));
        }
        out.push('\n');
    }
    for note in ungraded_files(&exercise.tables, &exercise.home) {
        out += &format!("  {NOTICE}note{NOTICE:#}: {note}\n");
    }
    out
}
