//! The page of `mark` in Chromium, with two markers at once. The steps are in `marking_page.js`.

use std::process::Command;

use casebook_tests::{Output, checkout};

use super::marker::{Marker, graded_class};
use super::school::*;

#[test]
#[ignore = "needs chromium, node, and `npm install`"]
fn two_markers_use_only_the_keyboard() {
    let school = graded_class();
    let tag = "<img src=x onerror=document.title='ran'>";
    school.exercise.write(
        "Cargo.toml",
        school.exercise.read("Cargo.toml") + "[package.metadata.casebook]\nanswers = \"answers.md\"\n",
    );
    school.exercise.write("answers.md", "1. Why?\n");
    school.hand_in(&format!("z{tag}"), format!("// {tag}\n{GOOD}"));
    school
        .desk
        .write(format!("class/z{tag}/answers.md"), format!("**Sample** {tag} [link](javascript:0) ![image](x.png)\n"));
    school.grade("class", &[]).exits(1);
    let markers = ["one", "two"].map(|name| Marker::start(&school, "out", name));

    let mut node = Command::new("node");
    node.arg(checkout().join("tests/tests/e2e/grading/marking_page.js")).args(markers.iter().map(|it| &it.url));
    Output::of(node.arg(school.at("out/marking/two.json"))).exits(0);

    assert_has(
        &school.desk.read("out/upload.csv"),
        "sample-a,5.5\nSample b,198,sample-b,5.5\nSample c,199,sample-c,14\nSample d,1100,sample-d,9\n",
    );
    for student in ["sample-a", "sample-b"] {
        assert_has(&school.feedback(student), "min(6)</code></div>\n<p class=\"comment\">Sample: why six?</p>");
    }
    assert_has(&school.feedback("sample-c"), "Sample: why six?");
}
