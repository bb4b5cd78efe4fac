//! Checks what must hold between an exercise's tables, and between them and its declarations.

use std::collections::{HashMap, HashSet};

use super::{Table, TableError, lineage};
use crate::declarations::{Declarations, REPAIRED};
use crate::home::Home;
use crate::words;

/// Resolves `extends`. `names` includes the tables that could not be read.
pub(super) fn link(tables: &mut [Table], names: &[&str], errors: &mut Vec<TableError>) {
    for index in 0..tables.len() {
        let table = &tables[index];
        let Some((name, span)) = &table.extends else { continue };
        let mut note =
            |problem: String, remedy: &str| errors.push(TableError::at(&table.source, span, problem, remedy));
        let Some(parent) = tables.iter().position(|other| other.name == *name) else {
            if !names.contains(&name.as_str()) {
                let others: Vec<_> = names.iter().copied().filter(|other| *other != table.name).collect();
                note(format!("there is no table `{name}`"), &words::suggest(name, &others));
            }
            continue;
        };
        if lineage(tables, parent).any(|ancestor| ancestor == index) {
            let chain: Vec<_> = lineage(tables, parent).map(|ancestor| tables[ancestor].name.as_str()).collect();
            let problem =
                format!("`extends` goes round in a cycle: {} extends {}", table.name, chain.join(" extends "));
            note(problem, "remove `extends` from one of them");
            continue;
        }
        if tables[parent].function != table.function {
            let problem =
                format!("`{name}` calls `{}`, and this table calls `{}`", tables[parent].function, table.function);
            note(problem, "extend only a table of the same function");
        } else if tables[parent].own.is_some() {
            note(format!("students fill `{name}`, so no table can extend it"), "extend another, or none");
        } else if tables[parent].hidden && !table.hidden {
            note(
                format!("a public table cannot extend the hidden table `{name}`"),
                "hide this one too, or extend a public one",
            );
        }
        tables[index].parent = Some(parent);
    }
    check_ids(tables, errors);
}

fn check_ids(tables: &[Table], errors: &mut Vec<TableError>) {
    let ids = tables.iter().map(|table| table.cases.iter().enumerate().rev().map(|(index, case)| (&*case.id, index)));
    let first_uses: Vec<HashMap<_, _>> = ids.map(Iterator::collect).collect();
    for (index, table) in tables.iter().enumerate() {
        for (position, case) in table.cases.iter().enumerate() {
            let mut uses = lineage(tables, index).filter_map(|owner| Some((owner, *first_uses[owner].get(&*case.id)?)));
            let Some((owner, first)) = uses.find(|&used| used != (index, position)) else { continue };
            let source = &tables[owner].source;
            let (line, _) = source.line_at(tables[owner].cases[first].id_span.start);
            let problem = format!("the id `{}` is already used at {}:{line}", case.id, source.path);
            let error = TableError::at(&table.source, &case.id_span, problem, "give each case an id of its own");
            errors.push(TableError { case: Some(case.id.clone()), ..error });
        }
    }
}

pub(super) fn check_declarations(home: &Home, declarations: &Declarations, errors: &mut Vec<TableError>) {
    let file = home.relative(&home.dir.join(home.conventions.declarations));
    let mut note = |problem: String, remedy: &str| errors.push(TableError::general(problem, remedy));
    if declarations.position(REPAIRED).is_none() {
        note(
            format!("{file} lists no `{REPAIRED}`"),
            &format!("add it to {}", home.conventions.words.implementation_list),
        );
    }
    for name in declarations.apart.iter().filter(|name| home.conventions.files_of(&home.dir, name).is_empty()) {
        let places = home.conventions.places_of(name).join(" or ");
        let problem = format!("{file} has `apart {name}`, but there is no {places}");
        note(problem, "add that, or remove the name");
    }
    let functions: Vec<_> = declarations.functions.iter().map(String::as_str).collect();
    for name in declarations.assumed.iter().filter(|name| !declarations.functions.contains(name)) {
        let problem = format!("{file} has `assume {name}`, but no function of that name");
        note(problem, &words::suggest(name, &functions));
    }
    for (kind, names) in [
        ("implementation", &declarations.implementations),
        ("function", &declarations.functions),
        ("check", &declarations.checks),
        ("`assume` of", &declarations.assumed),
        ("proposal", &declarations.proposals),
    ] {
        let mut seen = HashSet::new();
        for name in names {
            if !seen.insert(name) {
                note(format!("{file} declares the {kind} `{name}` twice"), "remove or rename one");
            }
        }
    }
}

pub(super) fn check_everything_is_used(
    tables: &[Table],
    home: &Home,
    declarations: &Declarations,
    errors: &mut Vec<TableError>,
) {
    // In a handout, the model answer may be all that pinned the candidate.
    for name in declarations.flawed().filter(|name| !declarations.is_proposal(name) && home.own_table().is_none()) {
        if !tables.iter().flat_map(|table| &table.cases).any(|case| case.pin(name).is_some()) {
            let problem = format!("no case of {} pins `{name}`, so nothing shows that it is flawed", home.name);
            let remedy =
                format!("add a case that it fails, and declare how in `fails`; `{}` writes that", home.command("pin"));
            errors.push(TableError { about_pins: true, ..TableError::general(problem, remedy) });
        }
    }
    // In a handout, a function's only tables may be hidden ones.
    if home.handed_out().is_some() {
        return;
    }
    for function in &declarations.functions {
        if !tables.iter().any(|table| table.function == *function) {
            let problem = format!("no table of {} calls `{function}`", home.name);
            let key = if declarations.programs.contains(function) { "program" } else { "function" };
            let block = home.conventions.words.declaration_block;
            let remedy = format!(r#"add a table with "{key}": "{function}", or remove it from {block}"#);
            errors.push(TableError::general(problem, remedy));
        }
    }
}
