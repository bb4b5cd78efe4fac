//! Finds the calls by which a function of an implementation comes back to itself.
//!
//! Clippy is told to disallow each of those functions, and so reports every use of one, whatever it is called there.

use std::collections::BTreeSet;
use std::ops::Range;

use casebook_engine::rule::Place;

use super::clippy::{Failure, Linter};
use super::paths::{self, Entry};
use crate::source::{Token, line_at, modules_of};

#[derive(Clone, PartialEq)]
enum Owner<'a> {
    Module,
    Type(&'a str),
    Trait(&'a str),
    Body,
}

struct Function<'a> {
    file: &'a str,
    modules: Vec<&'a str>,
    owner: Owner<'a>,
    name: &'a str,
    body: Range<usize>,
    /// It is declared in the body with this range, where no path reaches it.
    scope: Option<Range<usize>>,
}

/// One use of a function in another's body.
struct Use {
    from: usize,
    to: usize,
    offset: usize,
}

/// A call of a trait's method may reach any of its bodies. The code gets the benefit of that doubt, so such a call
/// counts only if recursion `is_required`, or if the method has one body.
pub(super) fn calls(linter: &Linter, is_required: bool) -> Result<Vec<Place>, Failure> {
    let source_folder = format!("{}/src/", linter.recipe.folder());
    let mut functions = Vec::new();
    for (file, source) in &linter.sources {
        let modules = modules_of(file.trim_start_matches(source_folder.trim_start_matches('/')));
        find_functions(&source.tokens, file, &modules, &Owner::Module, &mut functions);
    }
    let mut uses = uses_of_inner_functions(linter, &functions, is_required);
    for message in linter.run(&paths::flags(), &|name| paths::settings(&entries(name, &functions)))? {
        let caller =
            message.places().find_map(|it| Some((around(&functions, &it.file(), it.byte_start)?, it.byte_start)));
        let Some(((from, offset), label)) = caller.zip(paths::label_of(&message)) else { continue };
        let Function { owner, name, .. } = &functions[label];
        let is_another_body =
            |it: &Function| matches!(owner, Owner::Trait(_)) && it.owner == *owner && it.name == *name;
        let bodies: Vec<_> =
            (0..functions.len()).filter(|&at| at == label || is_another_body(&functions[at])).collect();
        if is_required || bodies.len() == 1 {
            uses.extend(bodies.into_iter().map(|to| Use { from, to, offset }));
        }
    }
    let place = |used: &Use| {
        let file = functions[used.from].file;
        linter.place(file, line_at(&linter.sources[file].text, used.offset))
    };
    Ok(uses.iter().filter(|used| reached_from(used.to, &uses).contains(&used.from)).map(place).collect())
}

fn reached_from(start: usize, uses: &[Use]) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(function) = waiting.pop() {
        if reached.insert(function) {
            waiting.extend(uses.iter().filter(|used| used.from == function).map(|used| used.to));
        }
    }
    reached
}

/// Finds the innermost function whose body holds a place.
fn around(functions: &[Function], file: &str, offset: usize) -> Option<usize> {
    functions.iter().rposition(|function| function.file == file && function.body.contains(&offset))
}

/// A type or a trait may be declared in another module than its `impl`, so each module is tried.
fn entries(crate_name: &str, functions: &[Function]) -> Vec<Entry> {
    let mut all_modules = BTreeSet::new();
    for Function { modules, .. } in functions {
        all_modules.extend((0..=modules.len()).map(|length| modules[..length].join("::")));
    }
    let mut entries = Vec::new();
    for (label, Function { modules, owner, name, .. }) in functions.iter().enumerate() {
        let parents: Vec<_> = match owner {
            Owner::Module => vec![modules.join("::")],
            Owner::Type(owner) | Owner::Trait(owner) => all_modules.iter().map(|it| format!("{it}::{owner}")).collect(),
            Owner::Body => Vec::new(),
        };
        for parent in parents {
            let parts = [crate_name].into_iter().chain(parent.split("::")).chain([*name]).filter(|it| !it.is_empty());
            entries.push(Entry { path: parts.collect::<Vec<_>>().join("::"), label, is_a_macro: false });
        }
    }
    entries
}

/// Clippy cannot be told of a function that is declared within another's body, so its uses are found by its name.
fn uses_of_inner_functions(linter: &Linter, functions: &[Function], is_required: bool) -> Vec<Use> {
    let mut uses = Vec::new();
    for (to, Function { file, owner, name, scope, .. }) in functions.iter().enumerate() {
        let Some(scope) = scope else { continue };
        let mut found = Vec::new();
        find_word(&linter.sources[*file].tokens, name, &mut found);
        found.retain(|(offset, _)| scope.contains(offset));
        let is_a_binding = |around: &[&str; 4]| match around {
            [_, "let" | "mut" | "for" | "|", ..] | [.., "|", _] => true,
            [.., ":", after] => *after != ":",
            _ => false,
        };
        let has_a_variable = found.iter().any(|(_, around)| is_a_binding(around));
        for (offset, neighbours) in found {
            let is_a_use = match (owner, neighbours) {
                (_, [_, "fn", ..]) => false,
                (Owner::Body, [_, ".", ..] | [":", ":", ..]) => false,
                (Owner::Body, [.., "(", _] | [.., ":", ":"]) => true,
                (Owner::Body, _) => !has_a_variable,
                (_, ["self", ".", "(", _] | [":", ":", ..]) => true,
                // Only the compiler knows whose method this is.
                (_, [_, ".", "(", _]) => is_required,
                _ => false,
            };
            uses.extend(around(functions, file, offset).filter(|_| is_a_use).map(|from| Use { from, to, offset }));
        }
    }
    uses
}

/// Gives the offset of each `word`, with the two tokens before it and the two after it.
fn find_word<'a>(tokens: &'a [Token], word: &str, found: &mut Vec<(usize, [&'a str; 4])>) {
    for (at, token) in tokens.iter().enumerate() {
        let text = |step: isize| at.checked_add_signed(step).and_then(|at| tokens.get(at)).map_or("", |it| &it.text);
        if token.is_word() && token.name() == word {
            found.push((token.range.start, [-2, -1, 1, 2].map(text)));
        }
        find_word(&token.inner, word, found);
    }
}

fn find_functions<'a>(
    tokens: &'a [Token],
    file: &'a str,
    modules: &[&'a str],
    owner: &Owner<'a>,
    found: &mut Vec<Function<'a>>,
) {
    let mut head_start = 0;
    for (at, token) in tokens.iter().enumerate() {
        let head = &tokens[head_start..at];
        let named =
            |keyword: &str| head.windows(2).find(|it| it[0].is(keyword) && it[1].is_word()).map(|it| it[1].name());
        let mut modules = modules.to_vec();
        let mut inner_owner = owner.clone();
        if token.is("{") {
            if let Some(name) = named("fn") {
                let body = token.range.clone();
                let scope = around(found, file, body.start).map(|outer| found[outer].body.clone());
                found.push(Function { file, modules: modules.clone(), owner: owner.clone(), name, body, scope });
                inner_owner = Owner::Body;
            } else if let Some(name) = named("mod") {
                modules.push(name);
            } else if let Some(name) = named("trait") {
                inner_owner = Owner::Trait(name);
            } else if let Some(start) = head.iter().position(|it| it.is("impl")) {
                inner_owner = implemented(&head[start + 1..]).unwrap_or(inner_owner);
            }
        }
        find_functions(&token.inner, file, &modules, &inner_owner, found);
        if token.is("{") || token.is(";") {
            head_start = at + 1;
        }
    }
}

/// Reads what follows `impl`: a trait before a `for`, or else a type.
fn implemented(head: &[Token]) -> Option<Owner<'_>> {
    let mut depth = 0;
    let mut last = None;
    for (at, token) in head.iter().enumerate() {
        match token.text.as_str() {
            "<" => depth += 1,
            ">" if at == 0 || !head[at - 1].is("-") => depth -= 1,
            "for" if depth == 0 => return last.map(Owner::Trait),
            "where" => break,
            _ if depth == 0 && token.is_word() => last = Some(token.name()),
            _ => {}
        }
    }
    last.map(Owner::Type)
}
