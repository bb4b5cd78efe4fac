//! The manual's page on Python, from its first command to a graded class.

use casebook_tests::{Folder, Step, checkout, steps_of};

#[test]
#[ignore = "needs Python"]
fn the_page_leads_to_a_graded_class() {
    let desk = Folder::without_rust();
    let page = desk.read(checkout().join("docs/python.md"));
    let mut here = desk.clone();
    for step in steps_of(&page[page.find("## Write an exercise").unwrap()..]) {
        match step {
            Step::File { path, text, .. } => _ = here.write(path, text),
            Step::Command { words, .. } if words[0] == "cd" => here = here.inside(&words[1]),
            Step::Command { words, exit, prints } => {
                assert_eq!(words[0], "casebook");
                let run = here.xtask(&Vec::from_iter(words[1..].iter().map(String::as_str)));
                run.exits(exit).lacks("Cargo").lacks("cargo");
                prints.iter().for_each(|line| _ = run.stdout_has(line));
            }
        }
    }
    assert!(desk.read("marks/totals.csv").contains("\nsample-a,100,"));
}
