//! Puts the author's tests into a student's sources, in the place of the student's own.
//!
//! The author's are those of `candidate/`. Each tree here holds one source folder, by paths from that folder.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use casebook_engine::declarations::CANDIDATE;
use casebook_engine::tree::Tree;

use crate::source::{Item, Token, blanked, flattened, items, lex};

/// This takes the place of a file whose tests cannot be told from its code, so that none of them can count.
const UNREADABLE: &str = "::core::compile_error!(\"the tests in this file cannot be told from its code\");";

/// A module's own items, in a file or between braces.
struct Module<'a> {
    /// The same module has the same key, whether it is inline, `NAME.rs` or `NAME/mod.rs`.
    key: String,
    items: Vec<Item<'a>>,
    /// More items can be put at this offset.
    end: usize,
}

/// The author's tests of one module.
struct Tests {
    file: String,
    spelled: Vec<String>,
    /// What they declare, each as its keyword and its name.
    names: Vec<String>,
    /// The author's file with nothing else in it, so that a failure names the right line.
    text: String,
    /// The declarations of the modules that have files of their own, with their names.
    declared: Vec<(String, String)>,
}

pub(super) fn key_of(path: &str) -> String {
    path.trim_end_matches(".rs").trim_end_matches("/mod").to_owned()
}

fn key_within(parent: &str, name: &str) -> String {
    match parent.strip_suffix("main") {
        _ if parent == "lib" => name.to_owned(),
        Some(folder) if folder.is_empty() || folder.starts_with("bin/") => format!("{folder}{name}"),
        _ => format!("{parent}/{name}"),
    }
}

/// Lists a file's module, and the inline ones in it that are not for tests.
fn modules<'a>(key: String, tokens: &'a [Token], end: usize) -> Vec<Module<'a>> {
    let items = items(tokens);
    let mut all = Vec::new();
    for (name, braces) in items.iter().filter(|item| !item.is_for_tests()).filter_map(Item::inline_module) {
        all.extend(modules(key_within(&key, name), &braces.inner, braces.range.end - 1));
    }
    all.insert(0, Module { key, items, end });
    all
}

/// Lists the items of all the [`modules`] of a file. An inline module is listed before its own items.
pub(super) fn items_in_file(tokens: &[Token]) -> Vec<Item<'_>> {
    let mut all = Vec::new();
    for module in modules(String::new(), tokens, 0) {
        all.extend(module.items);
    }
    all
}

fn name_of(item: &Item) -> Option<String> {
    item.declared().map(|(keyword, name)| format!("{keyword} {name}"))
}

/// Each source comes with its path, its text and its tokens.
pub(super) type Lexed<'a> = Vec<(&'a String, &'a str, Vec<Token>)>;

/// Leaves out any source that cannot be split into tokens.
pub(super) fn lexed(tree: &Tree) -> Lexed<'_> {
    let mut all = Vec::new();
    for (path, bytes) in tree {
        if path.ends_with(".rs")
            && let Ok(text) = str::from_utf8(bytes)
            && let Some(tokens) = lex(text)
        {
            all.push((path, text, tokens));
        }
    }
    all
}

/// Gives `text` with spaces in the place of all but `kept`, which are in order.
fn keeping(text: &str, kept: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut gaps = Vec::new();
    let mut start = 0;
    for range in kept {
        gaps.push(start..range.start);
        start = range.end;
    }
    gaps.push(start..text.len());
    blanked(text, gaps)
}

fn tests_by_module(author: &Tree) -> BTreeMap<String, Tests> {
    let mut all = BTreeMap::new();
    for (path, text, tokens) in lexed(author) {
        for module in modules(key_of(path), &tokens, text.len()) {
            let tests: Vec<_> = module.items.iter().filter(|item| item.is_for_tests()).collect();
            let has_a_file = |item: &&Item| item.name_after("mod").is_some() && item.inline_module().is_none();
            let (declared, written): (Vec<&Item>, Vec<&Item>) = tests.iter().copied().partition(has_a_file);
            let declaration =
                |item: &Item| (item.name_after("mod").unwrap_or_default().into(), text[item.range()].into());
            let found = Tests {
                file: path.clone(),
                spelled: tests.iter().map(|item| item.spelled()).collect(),
                names: tests.iter().filter_map(|item| name_of(item)).collect(),
                text: keeping(text, written.iter().map(|item| item.range())),
                declared: declared.into_iter().map(declaration).collect(),
            };
            if !tests.is_empty() {
                all.insert(module.key, found);
            }
        }
    }
    all
}

/// Gives the author's files that hold nothing but tests and their helpers.
fn files_of_tests(author: &Tree, tests: &BTreeMap<String, Tests>) -> Tree {
    let mut folders = Vec::new();
    for (key, tests) in tests {
        folders.extend(tests.declared.iter().map(|(name, _)| key_within(key, name) + "/"));
    }
    let is_of_tests = |path: &str, bytes: &[u8]| {
        let is_declared = folders.iter().any(|folder| (key_of(path) + "/").starts_with(folder));
        is_declared || String::from_utf8_lossy(bytes).lines().any(|line| line == "#![cfg(test)]")
    };
    let mut files = author.clone();
    files.retain(|path, bytes| is_of_tests(path, bytes));
    files
}

/// Tells which of a student's items have to go when the tests are replaced.
struct OwnTests {
    /// A file with `not(test)` in it may have one version of an item for tests, and another for all else.
    has_twins: bool,
    /// The code may call a helper that only a build of tests has, as one does to debug.
    used_by_the_code: BTreeSet<String>,
}

impl OwnTests {
    fn among(files: &[&[Token]]) -> Self {
        let mut found = Self { has_twins: false, used_by_the_code: BTreeSet::new() };
        let mut items = Vec::new();
        for tokens in files {
            found.has_twins |= flattened(tokens).windows(3).any(|it| it[0].is("not") && it[2].is("test"));
            items.extend(items_in_file(tokens));
        }
        items.retain(|item| item.is_for_tests() || item.inline_module().is_none());
        loop {
            let kept: Vec<_> = items.extract_if(.., |item| !found.has(item)).collect();
            if kept.is_empty() {
                return found;
            }
            for item in kept {
                found.used_by_the_code.extend(item.mentions().into_iter().map(str::to_owned));
            }
        }
    }

    fn has(&self, item: &Item) -> bool {
        let is_used = item.declared().is_some_and(|(_, name)| self.used_by_the_code.contains(name));
        let is_a_helper = !item.is_a_test() && item.name_after("mod").is_none();
        item.is_for_tests() && !(is_a_helper && (self.has_twins || is_used))
    }
}

/// Gives the files to write over `work`, by their paths from the exercise's folder.
pub(crate) fn put_into(work: &Tree, author: &Tree) -> Tree {
    let tests = tests_by_module(author);
    let mut files = Tree::new();
    // Each source that can be read replaces this below.
    for path in work.keys().filter(|path| path.ends_with(".rs")) {
        files.insert(format!("src/{path}"), UNREADABLE.into());
    }
    let sources = lexed(work);
    let own_tests = OwnTests::among(&Vec::from_iter(sources.iter().map(|(.., tokens)| tokens.as_slice())));
    for (path, text, tokens) in &sources {
        let text = with_authors_tests(path, text, tokens, &own_tests, &tests, &mut files);
        files.insert(format!("src/{path}"), text.into());
    }
    files.extend(files_of_tests(author, &tests).into_iter().map(|(path, bytes)| (format!("src/{path}"), bytes)));
    files
}

/// Edits one of the student's files, and adds to `included` the files that it then includes.
fn with_authors_tests(
    path: &str,
    text: &str,
    tokens: &[Token],
    own_tests: &OwnTests,
    tests: &BTreeMap<String, Tests>,
    included: &mut Tree,
) -> String {
    let mut gone = Vec::new();
    let mut additions = Vec::new();
    for module in modules(key_of(path), tokens, text.len()) {
        let authors = tests.get(&module.key);
        let own = module.items.iter().filter(|item| item.is_for_tests()).map(Item::spelled);
        // Tests that are as they were handed out stay, so that a failure names the student's own file.
        if authors.is_some_and(|authors| own.eq(authors.spelled.iter().cloned())) {
            continue;
        }
        let clashes = |item: &Item| authors.zip(name_of(item)).is_some_and(|(it, name)| it.names.contains(&name));
        gone.extend(module.items.iter().filter(|item| own_tests.has(item) || clashes(item)).map(Item::range));
        let Some(authors) = authors else { continue };
        let is_the_whole_file = module.key == key_of(&authors.file);
        let folder = if is_the_whole_file { String::new() } else { format!("mod.{}/", module.key.replace('/', ".")) };
        let file = format!("{folder}{CANDIDATE}/{}", authors.file);
        let mut addition = format!("::core::include!({:?});", "../".repeat(path.split('/').count()) + &file);
        addition.extend(authors.declared.iter().map(|(_, declaration)| format!("\n{declaration}\n")));
        included.insert(file, authors.text.clone().into());
        additions.push((module.end, addition));
    }
    // The last line may be a comment.
    let mut text = blanked(text, gone) + "\n";
    additions.sort();
    for (offset, addition) in additions.into_iter().rev() {
        text.insert_str(if offset + 1 == text.len() { text.len() } else { offset }, &addition);
    }
    text
}

/// Gives a source with spaces in the place of its tests, or nothing if it cannot be read.
pub fn without_tests(text: &str) -> Option<String> {
    let tokens = lex(text)?;
    let own_tests = OwnTests::among(&[&tokens]);
    let items = items_in_file(&tokens).into_iter();
    Some(blanked(text, items.filter(|item| own_tests.has(item)).map(|item| item.range())))
}

/// Gives the sources with spaces in the place of all but their tests and their modules. A parser then takes them,
/// whatever is wrong with the starter's code.
pub fn tests_alone(author: &Tree) -> Tree {
    let mut alone = Tree::new();
    for (path, text, tokens) in lexed(author) {
        let items = items_in_file(&tokens).into_iter();
        let code = items.filter(|item| !item.is_for_tests() && item.inline_module().is_none());
        alone.insert(path.clone(), blanked(text, code.map(|item| item.range())).into());
    }
    alone.extend(files_of_tests(author, &tests_by_module(author)));
    alone
}

/// Spells all the tests of some sources without their layout, by module, so that two sets can be compared.
pub fn spelled_tests(sources: &Tree) -> BTreeMap<String, Vec<String>> {
    let mut spelled = BTreeMap::new();
    for (key, tests) in tests_by_module(sources) {
        spelled.insert(key, tests.spelled);
    }
    spelled
}

/// Says whether any of the sources has a test in it, or a macro that may make one.
pub(crate) fn has_any_test(author: &Tree) -> bool {
    lexed(author).iter().any(|(.., tokens)| holds_a_test(tokens))
}

pub(super) fn holds_a_test(tokens: &[Token]) -> bool {
    flattened(tokens).windows(2).any(|it| it[0].is("#") && is_a_marker(it[1]))
}

fn is_a_marker(attribute: &Token) -> bool {
    let mut path = attribute.inner.iter().take_while(|token| token.is_word() || token.is(":"));
    attribute.is("[") && path.any(|token| token.text.contains("test"))
}
