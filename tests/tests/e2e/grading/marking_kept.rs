//! What a marker has given is never lost or changed in silence, whatever happens around it.

use serde_json::{Value, json};

use super::marker::{Marker, copy_results, graded_class, update};
use super::school::*;

fn arrange(marker: &Marker, student: &str, extension_days: Option<u8>, with: Option<&str>) {
    let arrangement = json!({"extension_days": extension_days, "days_late": null, "with": with});
    marker.change(json!({"action": "arrange", "student": student, "arrangement": arrangement}));
}

#[test]
fn marks_follow_work_whose_student_gets_another_name() {
    let school = School::new();
    school.hand_in("class-lab-sample1", GOOD).hand_in("class-lab-sample2", CAPPED);
    school.grade("class", &[]).exits(0);
    let one = Marker::start(&school, "out", "one");
    one.score("class-lab-sample1", "doubling", 80.0);
    drop(one);

    school.desk.write("roster.csv", "username\nsample1\nsample2\n");
    school.grade("class", &["--roster", &school.at("roster.csv")]).exits(0);
    assert_eq!(school.marks(), ["sample1 graded 80", "sample2 graded 25"]);
    Marker::start(&school, "out", "one").score("sample2", "doubling", 30.0);
    school.desk.write("roster.csv", "username,identifier\nsample1,A1\nsample2,A2\n");
    school.grade("class", &["--roster", &school.at("roster.csv")]).exits(0);
    assert_eq!(school.marks(), ["A1 graded 80", "A2 graded 30"]);

    // Nothing but the work itself links a renamed folder to its old mark.
    school.desk.remove("class/class-lab-sample1");
    school.hand_in("class-lab-sample3", GOOD);
    let regraded = school.grade("class", &[]);
    regraded.exits(1).stdout_has("doubling: the same work was marked under the name class-lab-sample1");
}

#[test]
fn a_mark_as_it_stands_keeps_each_score_and_a_new_scale_needs_review() {
    let school = graded_class();
    let one = Marker::start(&school, "out", "one");
    let keep = |students: &[&str]| one.change(json!({"action": "keep", "students": students, "part": "style"}));
    let shown = |student: &str| one.ask("student", json!({"student": student})).unwrap()["parts"][1]["mark"].clone();
    one.score("sample-a", "style", 2.0);
    one.give(&["sample-c"], &json!("style/vague"), true);
    school.desk.write("lab.toml", school.desk.read("lab.toml").replace("style = 5", "style = 50"));
    update(&school, "out").stdout_has("sample-c, style: it was marked out of 5, and the part is worth 50");

    one.reload();
    keep(&["sample-b", "sample-a", "sample-c"]);
    assert_eq!(["sample-a", "sample-b", "sample-c"].map(shown), ["no mark yet", "50 of 50", "49 of 50"]);
}

#[test]
fn a_file_that_was_copied_back_is_not_overwritten() {
    let school = graded_class();
    copy_results(&school);
    let left_open = Marker::start(&school, "out", "one");
    Marker::start(&school, "copy", "one").score("sample-a", "style", 3.0);
    school.desk.write("out/marking/one.json", school.desk.read("copy/marking/one.json"));

    let score = json!({"action": "score", "students": ["sample-b"], "part": "style", "score": 4});
    assert_has(&left_open.ask("change", score.clone()).unwrap_err(), "has changed");
    assert_ne!(left_open.ask("news", json!({})).unwrap(), Value::Null);
    left_open.change(score);
    update(&school, "out");
    assert_has(&school.desk.read("out/grades.csv"), "sample-a,style,graded,3,");
    assert_has(&school.desk.read("out/grades.csv"), "sample-b,style,graded,4,");
}

#[test]
fn arrangements_that_clash_need_review_and_stop_nothing() {
    let school = graded_class();
    copy_results(&school);
    let one = Marker::start(&school, "out", "one");
    arrange(&one, "sample-a", None, Some("sample-b"));
    arrange(&one, "sample-c", Some(1), None);
    arrange(&Marker::start(&school, "copy", "two"), "sample-b", None, Some("sample-a"));
    school.desk.write("out/marking/two.json", school.desk.read("copy/marking/two.json"));
    school.desk.write("days.csv", "student,extension_days\nsample-c,2\n");

    let regraded = school.grade("class", &["--adjust", &school.at("days.csv")]);
    regraded.exits(1).stdout_has("needs review: sample-c: a sheet and the page give different days");
    regraded.stdout_has("needs review: sample-a: sample-b cannot be with sample-a");
    regraded.stdout_has("needs review: sample-b: sample-b cannot be with sample-a");
    one.reload();
    arrange(&one, "sample-b", None, None);
    update(&school, "out").lacks("cannot be with");
}

#[test]
fn a_groups_comment_is_edited_for_the_group_and_a_score_settles_a_disagreement() {
    let school = graded_class();
    let [one, two] = ["one", "two"].map(|name| Marker::start(&school, "out", name));
    let student = |label: &str| one.ask("student", json!({"student": label})).unwrap();
    let all = ["sample-a", "sample-b", "sample-c"];
    one.change(json!({"action": "comment", "students": all, "part": "doubling", "line": null, "text": "Smaple."}));
    let id = student("sample-a")["comments"][0]["id"].clone();
    one.change(json!({"action": "reword", "id": id, "students": all[..2], "text": "Sample."}));
    assert_eq!(all.map(|it| student(it)["comments"][0]["text"].clone()), ["Sample.", "Sample.", "Smaple."]);

    one.give(&["sample-a"], &json!("style/vague"), true);
    two.score("sample-a", "style", 1.0);
    assert_has(one.reload()["students"][0]["doubts"][0].as_str().unwrap(), "disagree");
    one.score("sample-a", "style", 3.0);
    assert_eq!(student("sample-a")["parts"][1]["mark"], "2 of 5");

    school.hand_in("sample-a", GOOD).grade("class", &[]).exits(1);
    assert_eq!(one.reload()["students"][0]["doubts"], json!(["style: the work has changed since it was marked"]));
    let class = one.change(json!({"action": "keep", "students": ["sample-a"], "part": "style"}));
    assert_eq!(class["students"][0]["doubts"], json!([]));
}
