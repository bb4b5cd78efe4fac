//! Students' names and output stay text, in a spreadsheet and in a browser.

use casebook_tests::{Folder, Output};

use super::kernel::is_root;
use super::school::*;

const TAG: &str = "<img src=x onerror=\"document.title='ran'\">";
const TAG_AS_TEXT: &str = "&lt;img src=x onerror=\"document.title='ran'\"&gt;";
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --dump-dom";

/// With the paths of its report, and of the feedback for the student whose name is a tag.
fn class_of_200() -> (School, [String; 2]) {
    let school = School::new();
    school.hand_in(TAG, double(&format!("panic!(\"{{}}\", {:?})", format!("</pre><script>0</script>{TAG}"))));
    for name in ["=1+1", "@sum", "-2", "a;=1+1", "red\u{1b}[31m"] {
        school.hand_in(name, GOOD);
    }
    (6..200).for_each(|number| _ = school.hand_in(&format!("sample-{number:03}"), [GOOD, CAPPED][number % 2]));
    school.grade("class", &[]).exits(0).stdout_has("200 students; compiled 3 submissions");
    let feedback = school.desk.files("out/feedback").into_keys().find(|name| name.contains("img")).unwrap();
    (school, ["out/report.html".to_owned(), format!("out/feedback/{feedback}")])
}

#[test]
fn names_and_output_stay_text_in_a_class_of_200() {
    let (school, paths) = class_of_200();
    let grades = school.desk.read("out/grades.csv");
    for start in ["\n'=1+1,", "\n'@sum,", "\n'-2,", "\na;'=1+1,", "\n\"<img src=x onerror=\"\"document"] {
        assert_has(&grades, start);
    }
    assert!(!grades.contains('\u{1b}'));
    for page in paths.iter().map(|path| school.desk.read(path)) {
        assert!(page.contains("&lt;img") && !page.contains("<img") && !page.contains("<script"), "{page}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_browser_shows_them_as_text() {
    let (school, paths) = class_of_200();
    let [report, feedback] = paths.map(|path| {
        let profile = Folder::empty();
        let mut browser = std::process::Command::new("chromium");
        browser.args(FLAGS.split_whitespace()).args(is_root().then_some("--no-sandbox"));
        let run =
            Output::of(browser.arg(format!("--user-data-dir={}", profile.root().display())).arg(school.at(&path)));
        run.exits(0)
            .stdout_has(&format!("&lt;/pre&gt;&lt;script&gt;0&lt;/script&gt;{}", TAG_AS_TEXT.replace('"', "\\\"")));
        run.require(!run.stdout.contains("<img") && !run.stdout.contains("<script"), "no element of a student's");
        run
    });
    feedback.stdout_has(&format!("<h1>Feedback for {TAG_AS_TEXT}</h1>"));
    report.stdout_has(&format!("{TAG_AS_TEXT}</a>")).stdout_has("<b>97 students</b>: as the near miss capped.");
    // The 97 fail two cases each, and the one who panics all five.
    let count = |cell: &str| report.stdout.matches(&format!("<td class=\"{cell}\">")).count();
    assert_eq!(["name", "f", "p"].map(count), [200, 199, 801]);
}
