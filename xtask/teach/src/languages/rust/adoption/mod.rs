//! Lays out someone's starter and solution as an exercise. Nothing is built or written here.

mod doctests;
mod manifest;
mod original;
mod shared;
mod targets;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use casebook_course::course::Entry;
use casebook_course::files;
use casebook_course::tree::{self, Tree};
use casebook_engine::conventions::NEAR_MISSES;
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::report;
use casebook_rust::adopted::{self, INSIDE_TESTS};
use casebook_rust::{ADOPTED, CONVENTIONS};

pub use self::doctests::Doctests;
pub(crate) use self::manifest::{Manifest, trial_workspace};
pub(crate) use self::original::{Original, is_original, name_of, path_dependencies};
use self::targets::Targets;
use super::{syntax, tokens};
use crate::handouts::left_out::AUTHORS_OWN;

const DOCTESTS: &str = "tests/doctests.rs";

/// A starter's file of tests takes this name if it has that of Casebook's own.
const MOVED_CASES: &str = "tests/their_cases.rs";

/// A starter and its solution, as their author keeps them.
pub struct Pair {
    pub starter: PathBuf,
    pub solution: PathBuf,
    pub hidden: Vec<PathBuf>,
    /// A single file has no manifest to give this.
    pub edition: String,
}

/// An exercise that is yet to be tried.
pub(crate) struct Draft {
    /// These are all but its manifest, its declarations and its tables, by paths from its folder.
    pub files: Tree,
    /// These are the crates that it uses by path, by paths from the course's root.
    pub shared: Tree,
    pub manifest: Manifest,
    /// The files that a table of tests could name, each with whether it is hidden.
    pub test_files: Vec<(String, bool)>,
    /// The names of its programs, as `harness!` has them.
    pub binaries: Vec<String>,
    library: Option<String>,
    pub have_other_tests: bool,
    pub have_other_code: bool,
    pub have_other_dependencies: bool,
    pub notes: Vec<String>,
}

fn sources_of(original: &Original) -> Tree {
    tree::under(&original.files, "src/")
}

impl Draft {
    /// The exercise will be called `name`. An error is a reason to refuse it.
    pub(crate) fn of(pair: &Pair, name: &str) -> Result<Self> {
        let (starter, solution) = Original::read_both(pair)?;
        let mut notes = starter.notes.clone();
        let mut start = sources_of(&starter);
        let mut repair = sources_of(&solution);
        require_readable_tests(&start)?;
        let helpers = adopted::mark_helpers(&mut start, &mut repair).join("`, `");
        if !helpers.is_empty() {
            notes.push(format!(
                "only its tests use `{helpers}`, so that is now `#[cfg(test)]`, and your copy is graded"
            ));
        }
        notes.extend(manifest::features_left_off(&starter));
        let mut files = beside_the_sources(&starter, &solution, &mut notes)?;
        let data = data_among(&files, &start);
        let targets = Targets::of(&starter, &solution, &files, &mut notes)?;

        let mut test_files: Vec<_> = targets.roots().map(|root| (root, false)).collect();
        let mut public_tests = targets.tests.clone();
        if let Some(library) = targets.library.as_ref().filter(|_| start.contains_key("lib.rs")) {
            let doctests = Doctests::of(library, &start);
            notes.extend(doctests.notes.iter().cloned());
            if let Some(source) = doctests.source() {
                ensure!(!files.contains_key(DOCTESTS), "it has a {DOCTESTS}, which is where its doctests would go");
                files.insert(DOCTESTS.to_owned(), source.into());
                public_tests.push(DOCTESTS.to_owned());
            }
        }
        test_files.extend(public_tests.iter().map(|file| (file.clone(), false)));
        for path in &pair.hidden {
            test_files.push((add_hidden(path, targets.library.as_deref(), &mut files)?, true));
        }

        let mut manifest = Manifest::of(name, &starter, &targets, &public_tests, &mut notes)?;
        let have_other_dependencies = manifest.add_dependencies_of(&solution, &mut notes)?;
        let shared = manifest.move_path_dependencies(&starter.folder)?;
        manifest.set_data(&data);
        let have_other_tests = adopted::spelled_tests(&start) != adopted::spelled_tests(&repair)
            || targets.tests.iter().any(|file| differ(starter.files.get(file), solution.files.get(file)));
        let fills_blanks = have_other_tests && adopted::has_blanks(&start) && start.len() == repair.len();
        if fills_blanks && adopted::differs_only_in_blanks(&repair, &start) {
            manifest.set_blanks();
            notes.push(
                "its task is to fill each `todo!()` of its tests with a plain value, and to change nothing else".into(),
            );
        }
        let have_other_code = start
            .keys()
            .chain(repair.keys())
            .any(|path| differ(start.get(path), repair.get(path).or(Some(&Vec::new()))) || !start.contains_key(path));

        files.extend(start.into_iter().map(|(path, bytes)| (ADOPTED.folder_of(CANDIDATE) + &path, bytes)));
        files.extend(repair.into_iter().map(|(path, bytes)| (ADOPTED.folder_of(REPAIRED) + &path, bytes)));
        files.entry("README.md".to_owned()).or_insert_with(|| readme(name).into());
        for word in permissions_named_in(&files) {
            manifest.allow(word);
        }
        Ok(Self {
            binaries: targets.binaries.iter().map(|(name, _)| name.replace('-', "_")).collect(),
            library: targets.library.filter(|_| starter.files.contains_key("src/lib.rs")),
            files,
            shared,
            manifest,
            test_files,
            have_other_tests,
            have_other_code,
            have_other_dependencies,
            notes,
        })
    }

    /// Gives all its files but the tables. If `runs_binaries`, each program can have a case that it exits with 0.
    pub(crate) fn all_files(&self, runs_binaries: bool) -> Tree {
        let spelled = |name: &str| if syntax::is_keyword(name) { format!("r#{name}") } else { name.to_owned() };
        let mut lines: Vec<_> = self.library.iter().map(|name| format!("use {} as subject;", spelled(name))).collect();
        lines.push(format!("apart {CANDIDATE};"));
        if runs_binaries {
            lines.extend(self.binaries.iter().map(|name| format!("binary {};", spelled(name))));
            lines.push("check succeeds = succeeds;".to_owned());
        }
        let lines: String = lines.iter().map(|line| format!("    {line}\n")).collect();
        let check = if runs_binaries { include_str!("../../../templates/adopted/succeeds.in") } else { "" };
        let mut files = self.files.clone();
        files.insert(ADOPTED.declarations.to_owned(), format!("casebook::harness! {{\n{lines}}}\n{check}").into());
        files.insert(ADOPTED.manifest.to_owned(), self.manifest.text().into());
        files
    }
}

fn readme(name: &str) -> String {
    include_str!("../../../templates/adopted/readme.in").replace("@NAME@", name)
}

/// Says whether two files differ in more than layout and comments. A file that the solution lacks does not.
fn differ(one: Option<&Vec<u8>>, other: Option<&Vec<u8>>) -> bool {
    let text = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).into_owned();
    let texts = one.map(text).zip(other.map(text));
    texts.is_some_and(|(one, other)| !tokens::without_layout(&one).eq(tokens::without_layout(&other)))
}

fn require_readable_tests(start: &Tree) -> Result<()> {
    for (path, bytes) in start.iter().filter(|(path, _)| path.ends_with(".rs")) {
        let text = String::from_utf8_lossy(bytes);
        ensure!(
            !text.contains("test]") || str::from_utf8(bytes).ok().and_then(adopted::without_tests).is_some(),
            "the starter's src/{path} is not UTF-8, or has unpaired brackets or quotes, so its tests cannot be told from its code"
        );
    }
    Ok(())
}

/// Gives the starter's tests and data.
fn beside_the_sources(starter: &Original, solution: &Original, notes: &mut Vec<String>) -> Result<Tree> {
    let mut files = starter.files.clone();
    files.retain(|path, _| !path.starts_with("src/"));
    let taken =
        ["cases/", "candidate/", &format!("{NEAR_MISSES}/"), &format!("{INSIDE_TESTS}/"), "src/repaired", MOVED_CASES]
            .map(str::to_owned);
    let all = starter.files.keys().chain(solution.files.keys().filter(|path| path.starts_with("src/")));
    if let Some(path) = all
        .into_iter()
        .find(|path| taken.iter().any(|place| path.starts_with(place)) || AUTHORS_OWN.contains(&path.as_str()))
    {
        bail!("it has {path}, and that name has a meaning of its own in an exercise");
    }
    if let Some(tests) = files.remove(ADOPTED.declarations) {
        files.insert(MOVED_CASES.to_owned(), tests);
        notes.push(format!("its {} is now {MOVED_CASES}", ADOPTED.declarations));
    }
    let is_its_own = |path: &&String| !path.starts_with("src/") && !starter.files.contains_key(*path);
    let only_in_the_solution: Vec<_> = solution.files.keys().filter(is_its_own).cloned().collect();
    if !only_in_the_solution.is_empty() {
        let names = report::some_of(&only_in_the_solution, usize::MAX);
        notes.push(format!("left out, since only the solution has them: {names}; `--hidden` takes a file of tests"));
    }
    Ok(files)
}

/// Lists the topmost files and folders that are no tests' sources.
fn data_among(files: &Tree, start: &Tree) -> BTreeSet<String> {
    let includes_the_readme = start.values().any(|it| String::from_utf8_lossy(it).contains("README.md\")"));
    let top = |path: &String| match path.splitn(3, '/').collect::<Vec<_>>()[..] {
        ["README.md"] if !includes_the_readme => None,
        ["tests", ..] if path.ends_with(".rs") => None,
        ["tests", part, ..] => Some(format!("tests/{part}")),
        ref parts => Some(parts[0].to_owned()),
    };
    files.keys().filter_map(top).collect()
}

/// Adds a hidden file of tests, and gives its path. One that reaches the crate by no name is put inside it.
fn add_hidden(path: &Path, library: Option<&str>, files: &mut Tree) -> Result<String> {
    let name = path.file_name().and_then(|name| name.to_str()).filter(|name| name.ends_with(".rs"));
    let name = name.with_context(|| format!("{} is no .rs file of tests", path.display()))?;
    let text = files::read_text(path)?;
    let names_the_library = library.is_some_and(|library| syntax::mentions(&text, library) > 0);
    let is_outside = names_the_library || (CONVENTIONS.tests.starts_the_program)(&text);
    let folder = if is_outside { ADOPTED.tests.folder } else { INSIDE_TESTS };
    // A hidden file may have the name of a public one, or of a module that the crate has.
    let name = if name.starts_with("hidden") { name.to_owned() } else { format!("hidden_{name}") };
    let file = format!("{folder}/{name}");
    ensure!(files.insert(file.clone(), text.into()).is_none(), "two files of tests would both be {file}");
    Ok(file)
}

/// Guesses what the tests need. The trial in the sandbox finds whatever this misses.
fn permissions_named_in(files: &Tree) -> Vec<&'static str> {
    let sources: Vec<_> =
        files.iter().filter(|(path, _)| path.ends_with(".rs")).map(|(_, it)| String::from_utf8_lossy(it)).collect();
    let starts_programs = sources.iter().any(|text| (CONVENTIONS.tests.starts_the_program)(text));
    let listens =
        sources.iter().any(|text| ["TcpListener", "UdpSocket"].iter().any(|it| syntax::mentions(text, it) > 0));
    [("processes", starts_programs), ("loopback", listens)].into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

/// Says so if an adopted exercise's `src/` has other tests than those that are graded.
pub(crate) fn ungraded_tests(entry: &Entry) -> Result<Option<String>> {
    let home = &entry.home;
    if !home.conventions.is_adopted() || entry.language.settings(home)["blanks"] == true {
        return Ok(None);
    }
    let tests_of = |name: &str| {
        let files = tree::read(&home.dir, home.conventions.files_of(&home.dir, name))?;
        anyhow::Ok(adopted::spelled_tests(&tree::under(&files, &home.conventions.folder_of(name))))
    };
    let graded = tests_of(CANDIDATE)?;
    let has_others = tests_of(REPAIRED)?.iter().any(|(module, tests)| graded.get(module) != Some(tests));
    Ok(has_others.then(|| {
        format!(
            "the solution of {} has other tests than its starter, and only those in {CANDIDATE}/ are graded",
            home.name
        )
    }))
}
