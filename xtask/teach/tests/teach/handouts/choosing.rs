//! What `handout` decides before it builds anything.

use casebook_course::course::Course;
use casebook_teach::handouts::{choose, leaks, readme};
use casebook_tests::{Files, Folder};

use super::editions::{DOUBLING, cut_short, differences, edition, first, merge, second};
use super::{has, refusal};

fn two_weeks() -> (casebook_tests::Course, Course) {
    let folder = casebook_tests::Course::new();
    folder.add_sample("week-01/doubling");
    folder.add_sample("week-02/later");
    let course = Course::around(folder.root()).unwrap();
    (folder, course)
}

#[test]
fn no_week_is_taken_back() {
    let (_folder, course) = two_weeks();
    let chosen = |folder: &Folder, through| {
        let (entries, later) = choose(&course, folder.root(), through).unwrap();
        (entries.iter().map(|entry| entry.name()).collect::<Vec<_>>().join(" "), later.join(" "))
    };
    assert_eq!(chosen(&Folder::empty(), None), ("doubling later".into(), "".into()));
    assert_eq!(chosen(&Folder::empty(), Some("1")), ("doubling".into(), "".into()));
    assert_eq!(chosen(&Folder::holding(&second()), Some("1")), ("doubling later".into(), "later".into()));
}

#[test]
fn a_folder_gets_no_further_week_unless_one_is_named() {
    let (_folder, course) = two_weeks();
    let held = |exercises: &[_]| Folder::holding(&edition(exercises));
    let (entries, _) = choose(&course, held(&[(DOUBLING, &[])]).root(), None).unwrap();
    assert_eq!(entries.iter().map(|entry| entry.name()).collect::<Vec<_>>(), ["doubling"]);
    let renamed = held(&[("exercises/week-01/old-name", &[])]);
    has(&refusal(choose(&course, renamed.root(), None)), "old-name, which the course no longer has");
}

#[test]
fn a_folder_that_holds_something_else_is_refused() {
    let (own, course) = two_weeks();
    let folder = Folder::empty();
    let refuses = |folder: &Folder, through, cause| has(&refusal(choose(&course, folder.root(), through)), cause);
    refuses(folder.write("answers.txt", "sample"), None, "students would get its answers.txt");
    refuses(&own, None, "is a course with its answers");
    refuses(&own.inside("exercises/out"), None, "is part of the course");
    refuses(&folder.inside("new"), Some("9"), "there is no week `9`");
}

#[test]
fn a_name_says_hidden_however_it_is_spelt() {
    for name in
        ["hidden", "Hidden2", "hidden-report", "contractHidden", "HIDDENCASES", "hidden/a", "a_secret", "private1"]
    {
        assert!(leaks::sounds_hidden(&format!("/{name}.json")), "{name}");
    }
    for name in ["contract", "secretary", "privateer/basic"] {
        assert!(!leaks::sounds_hidden(&format!("/{name}.json")), "{name}");
    }
}

#[test]
fn a_readme_brings_the_pictures_that_markdown_shows() {
    let folder = Folder::empty().inside("exercise");
    let shown = ["plain.png", "two words.png", "a b.PNG", "plot(1).svg", "by-reference.gif"];
    shown.iter().chain(&["answer.png", "../outside.png"]).for_each(|name| _ = folder.write(name, "sample"));
    let text = "![](./plain.png \"Title\") ![](<two words.png>) [see](a%20b.PNG) ![](plot(1).svg) ![r] ![](../outside.png)\n\n\
                [r]: by-reference.gif\n\n`![](answer.png)` <!-- ![](answer.png) -->\n";
    let wanted: Vec<_> = shown.iter().chain(&["README.md"]).map(|name| folder.path(name)).collect();
    for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(readme::with_pictures(folder.write("README.md", saved).root()).unwrap(), wanted);
    }
}

/// A trial and a shadow are courses inside the target folder, which is often a link.
#[test]
#[cfg(unix)]
fn a_course_that_is_reached_through_a_link_has_its_exercises() {
    let (folder, _) = two_weeks();
    let desk = Folder::empty();
    std::os::unix::fs::symlink(folder.root(), desk.path("link")).unwrap();
    let course = Course::around(&desk.path("link")).unwrap();
    assert_eq!(course.entries.iter().map(|entry| entry.name()).collect::<Vec<_>>(), ["doubling", "later"]);
}

#[test]
fn a_first_handout_runs_again_and_keeps_nothing_of_the_killed_one() {
    let course = casebook_tests::Course::new();
    course.add_sample("week-01/doubling");
    let course = Course::around(course.root()).unwrap();
    for folder in cut_short(&Files::new(), &second()) {
        choose(&course, folder.root(), None).unwrap();
        merge(&folder, &first()).unwrap();
        assert_eq!(differences(&folder, &first()), [""; 0]);
    }
}
