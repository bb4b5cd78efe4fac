//! Marks as `#[cfg(test)]` what only serves an author's tests, and does not say so.
//!
//! Grading puts back just the items that are marked. A student could otherwise weaken a test through its helper.

use std::collections::BTreeSet;

use casebook_engine::tree::Tree;

use super::authors_tests::{Lexed, holds_a_test, items_in_file, key_of, lexed};
use crate::source::{Item, Token, flattened};

const MARK: &str = "#[cfg(test)] ";

/// Edits the starter and the solution alike, and names the items. Every line keeps its number.
pub fn mark_helpers(starter: &mut Tree, solution: &mut Tree) -> Vec<String> {
    let lexed = [lexed(starter), lexed(solution)];
    let [of_the_starter, of_the_solution] = lexed.each_ref().map(items_of);
    let all = || of_the_starter.iter().chain(&of_the_solution).map(|(_, item)| item);
    let makers = all().filter(|item| holds_a_test(item.tokens)).filter_map(Item::declared);
    let makers: Vec<_> = makers.filter(|(keyword, _)| *keyword == "macro_rules").map(|(_, name)| name).collect();
    let holds_tests = |item: &Item| makes_tests(item, &makers, &lexed[0]);
    let (tests, code): (Vec<_>, Vec<_>) = all().partition(|item| item.is_for_tests() || holds_tests(item));
    let same: BTreeSet<_> = of_the_solution.iter().map(|(_, item)| item.spelled()).collect();
    let unchanged = of_the_starter.iter().map(|(_, item)| item).filter(|item| same.contains(&item.spelled()));
    let helpers = only_for(&tests, code, unchanged.filter_map(private_name).collect());
    let is_to_mark = |item: &Item| {
        !item.is_for_tests() && (holds_tests(item) || private_name(item).is_some_and(|name| helpers.contains(name)))
    };
    let to_mark = of_the_starter.iter().map(|(_, item)| item).filter(|item| is_to_mark(item));
    let names: BTreeSet<_> =
        to_mark.filter_map(|it| it.declared().map(|(_, name)| name).or(it.called_macro())).collect();
    let names = names.into_iter().map(str::to_owned).collect();
    let [in_the_starter, in_the_solution] = [(&lexed[0], &of_the_starter), (&lexed[1], &of_the_solution)]
        .map(|(files, items)| marked(files, items, is_to_mark));
    starter.extend(in_the_starter);
    solution.extend(in_the_solution);
    names
}

/// Lists each item with its file.
fn items_of<'a>(files: &'a Lexed) -> Vec<(&'a str, Item<'a>)> {
    let mut all = Vec::new();
    for (path, _, tokens) in files {
        all.extend(items_in_file(tokens).into_iter().map(|item| (path.as_str(), item)));
    }
    all
}

/// Says whether it is a macro that makes tests, a call of one, or a module that is named or set aside for tests.
fn makes_tests(item: &Item, makers: &[&str], starter: &Lexed) -> bool {
    let has_tests =
        |tokens: &[Token]| holds_a_test(tokens) || flattened(tokens).iter().any(|it| makers.contains(&it.name()));
    match item.declared() {
        Some(("macro_rules", name)) => makers.contains(&name),
        Some(("mod", name)) => {
            let head = flattened(&item.tokens[..item.tokens.len() - 1]);
            let is_set_aside = head.iter().any(|it| it.name().split('_').any(|word| ["test", "tests"].contains(&word)));
            let is_its_file = |path: &str| key_of(path).rsplit('/').next() == Some(name);
            let mut files = starter.iter().filter(|(path, ..)| is_its_file(path));
            is_set_aside && !item.is_public() && (has_tests(item.tokens) || files.any(|(.., tokens)| has_tests(tokens)))
        }
        _ => item.called_macro().is_some() && has_tests(item.tokens),
    }
}

fn private_name<'a>(item: &Item<'a>) -> Option<&'a str> {
    let (keyword, name) = item.declared()?;
    (!item.is_public() && !["mod", "use"].contains(&keyword) && name != "main").then_some(name)
}

/// Keeps those of `names` that the `tests` lead to, and that no other `code` does.
fn only_for<'a>(tests: &[&Item<'a>], mut code: Vec<&Item<'a>>, names: BTreeSet<&'a str>) -> BTreeSet<&'a str> {
    code.retain(|item| item.inline_module().is_none());
    let (helpers, code): (Vec<_>, Vec<_>) =
        code.into_iter().partition(|it| private_name(it).is_some_and(|it| names.contains(it)));
    let reached_from = |items: &[&Item<'a>]| {
        let mut reached = BTreeSet::new();
        for item in items {
            reached.extend(item.mentions());
        }
        let mut waiting = helpers.clone();
        while let Some(at) = waiting.iter().position(|it| private_name(it).is_some_and(|name| reached.contains(name))) {
            reached.extend(waiting.swap_remove(at).mentions());
        }
        reached
    };
    &(&names & &reached_from(tests)) - &reached_from(&code)
}

fn marked(files: &Lexed, items: &[(&str, Item)], is_to_mark: impl Fn(&Item) -> bool) -> Tree {
    let mut edited = Tree::new();
    for (path, text, _) in files {
        let own = items.iter().filter(|(file, item)| file == path && is_to_mark(item));
        let starts: BTreeSet<_> = own.map(|(_, item)| item.range().start).collect();
        let mut text = text.to_string();
        for start in starts.into_iter().rev() {
            text.insert_str(start, MARK);
        }
        edited.insert(path.to_string(), text.into());
    }
    edited
}
