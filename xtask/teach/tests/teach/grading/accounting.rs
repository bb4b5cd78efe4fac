//! Every entry of a download is a student's, or is listed as ignored, or the download is refused.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::desk::*;

/// How one student's work arrives. `@` stands for their name, and `#` for their id.
const WORKS: &[&str] = &[
    "@/repaired.rs",
    "@/exercises/week-01/doubling/src/repaired.rs",
    "@.bak/repaired.rs",
    "@.lock/src/repaired.rs",
    "@.orig/notes.txt",
    "@~/repaired.rs",
    ".@/repaired.rs",
    "@/.git/HEAD",
    "@.rs",
    "@.tar.gz",
    "@_#_9#_repaired.rs",
    "@_LATE_#_9#_repaired.rs.bak",
    "@_1_#_9#_repaired.rs",
    "@_#_9#_2026_repaired.rs",
    "@_#_text.html",
    "@_LATE_#_link.html",
    "@ Sample_#_assignsubmission_file/repaired.rs",
    "@ Sample_#_assignsubmission_file_repaired.rs~",
    "@ Sample_#_assignsubmission_onlinetext/onlinetext.html",
    "Lab_1_@_attempt_2026-03-01-23-59-59_repaired.rs",
    "#-77 - @ Sample - Dec 5, 2026 149 AM/repaired.rs",
];
const NOBODYS: &[&str] =
    &["index.html", ".DS_Store", "._ann.zip", "__MACOSX/ann/._repaired.rs", ".git/HEAD", ".vscode/settings.json"];
/// Parts of one student's work, out of place.
const STRAYS: &[&str] = &["repaired.rs", "src/repaired.rs", "Cargo.toml", "doubling/src/repaired.rs"];
const WRAPPERS: &[&str] = &["", "download/", "Lab 1/week-01/", "marking.tmp/"];

fn rarely(items: &'static [&'static str]) -> impl Strategy<Value = Option<&'static str>> {
    proptest::option::weighted(0.15, select(items))
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_entry_is_lost_and_no_two_students_become_one(
        works in prop::collection::vec(select(WORKS), 2..6),
        stray in rarely(STRAYS),
        nobodys in prop::collection::vec((select(NOBODYS), any::<bool>()), 0..4),
        wrapper in select(WRAPPERS),
        is_zip: bool,
    ) {
        let named = |(at, form): (usize, &&str)| form.replace('@', &format!("sample{at}")).replace('#', &format!("10{at}"));
        let works: Vec<_> = works.iter().enumerate().map(named).map(|it| format!("{wrapper}{it}")).collect();
        let others = nobodys.iter().map(|(path, is_outside)| format!("{}{path}", if *is_outside { "" } else { wrapper }));
        let others: BTreeSet<_> = others.chain(stray.map(|path| format!("{wrapper}{path}"))).collect();
let desk = Desk::new();
let paths = Vec::from_iter(works.iter().chain(&others).map(String::as_str));
        let class = if is_zip {
            desk.download(&paths)
        } else {
            paths.iter().for_each(|path| _ = desk.write(format!("class/{path}"), GOOD));
            desk.class("class")
        };

        let class = match class {
            Ok(class) => class,
            Err(reason) => {
                prop_assert!(stray.is_some() && reason.contains("a class or one student's work"), "{reason}");
                return Ok(());
            }
        };
        prop_assert!(stray.is_none(), "it was read as {:?}", desk.found(&class));
        prop_assert_eq!(class.students.len(), works.len());
        let mut owners = BTreeMap::new();
        for student in &class.students {
            for (_, item) in &student.items {
                prop_assert!(owners.insert(&*item.path, &student.identity).is_none(), "{} is in twice", item.path);
            }
        }
        for (at, path) in works.iter().enumerate().filter(|(_, path)| !path.contains(".git/")) {
            let owner = owners.get(&**path).unwrap_or_else(|| panic!("{path} is nobody's"));
            prop_assert!(owner.name.contains(&format!("sample{at}")), "{path} is of {}", owner.label());
            prop_assert!(owner.id.as_ref().is_none_or(|(_, id)| [format!("10{at}"), format!("sample{at}")].contains(id)), "{}", owner.label());
        }
        for path in &others {
            let is_listed = class.ignored.iter().any(|entry| path == entry || path.starts_with(&format!("{entry}/")));
            prop_assert!(is_listed && !owners.contains_key(&**path), "{path} is not among {:?}", class.ignored);
        }
    }
}
