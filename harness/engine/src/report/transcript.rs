//! Writes the short text summary of a run, and compares it with the reference.

use std::io::ErrorKind;

use super::{diff, some_of};
use crate::exercise::{Exercise, Scope, Slot, Verdicts};
use crate::home::Home;
use crate::table::{MAX_FILE_BYTES, lineage};
use crate::{text, words};

/// Writes the transcript, if every public case was run and every outcome seen was as declared.
pub fn render(exercise: &Exercise, verdicts: &Verdicts) -> Option<String> {
    if !verdicts.values().all(|verdict| verdict.as_declared()) {
        return None;
    }
    let tables = &exercise.tables;
    let names = &exercise.declarations.implementations;
    let public = exercise.table_order(Scope::Public);
    let is_extended = |table: usize| public.iter().any(|&other| tables[other].parent == Some(table));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut out = format!("generation: {}\n", exercise.declarations.generation);
    for (implementation, name) in names.iter().enumerate() {
        for &table in public.iter().filter(|&&table| implementation != exercise.repaired() || !is_extended(table)) {
            let mut passed = 0;
            let mut total = 0;
            for at in lineage(tables, table).flat_map(|owner| exercise.cases_of(owner)) {
                passed += usize::from(verdicts.get(&Slot { implementation, at })?.passed());
                total += 1;
            }
            out += &format!("{name:<width$} / {}: {passed}/{total} passed\n", tables[table].name);
        }
    }
    if public.iter().any(|&table| is_extended(table)) {
        out += "regression: original cases retained\n";
    }
    Some(out)
}

/// Says why a run has no transcript. `undeclared` are the names of the tests that were not as declared.
pub fn why_there_is_none(undeclared: &[String]) -> String {
    let count = words::counted(undeclared.len(), "test");
    let names = some_of(undeclared, 3);
    format!("there is no transcript, because {count} did not come out as declared: {names}")
}

/// Says how the reference file falls short of `transcript`, if it does.
pub fn compare_with_reference(home: &Home, transcript: &str) -> Result<(), String> {
    let path = home.transcript_path();
    let shown = home.relative(&path);
    let remedy = home.command("bless");
    match text::read(&path, MAX_FILE_BYTES) {
        Ok(reference) if reference.trim_end_matches(['\r', '\n']).lines().eq(transcript.lines()) => Ok(()),
        Ok(reference) => {
            let diff = diff::texts(["reference", "this run"], &text::with_lf(&reference), transcript);
            Err(format!("{shown} is stale\n{diff}\nIf this run is right, write it with `{remedy}`."))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(format!("{shown} is missing; write it with `{remedy}`"))
        }
        Err(error) => Err(format!("cannot read {shown}: {error}; write it again with `{remedy}`")),
    }
}
