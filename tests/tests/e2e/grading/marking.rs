//! `mark`: what markers save, and how it reaches the totals, the upload and the feedback.

use casebook_tests::Output;
use serde_json::{Value, json};

use super::marker::{Marker, command, copy_results, graded_class, update};
use super::school::*;

/// The style's column of totals.csv, in which `?` stands for no mark.
fn styles(school: &School, results: &str) -> Vec<String> {
    update(school, results);
    let cell = |line: &str| Some(line.split(',').nth(2).unwrap()).filter(|it| !it.is_empty()).unwrap_or("?").to_owned();
    school.desk.read(format!("{results}/totals.csv")).lines().skip(1).map(cell).collect()
}

#[test]
fn a_mistake_is_marked_once_and_survives_a_kill_and_a_regrade() {
    let school = graded_class();
    let before = school.desk.files("out");
    update(&school, "out").exits(1);
    assert_eq!(school.desk.files("out"), before, "it writes just what `grade` wrote");

    let one = Marker::start(&school, "out", "one");
    let groups = one.reload()["groups"].clone();
    let pair = ["sample-a", "sample-b"];
    assert_eq!(
        [&groups[0]["students"], &groups[1]["students"], &groups[2]],
        [&json!(pair), &json!(pair), &Value::Null]
    );
    let item = one.item(&Value::Null, "Sample: the cap is arbitrary.", -2.0);
    one.give(&["sample-a", "sample-b", "sample-c"], &item, true);
    one.give(&["sample-c"], &item, false);
    one.give(&["sample-b"], &json!("style/vague"), true);
    assert_eq!(styles(&school, "out"), ["3", "2", "?", "?"]);
    one.item(&item, "Sample: no cap was asked for.", -1.5);
    one.change(
        json!({"action": "comment", "students": pair, "part": "doubling", "line": [WORK, 2], "text": "Why <six>?"}),
    );
    one.change(
        json!({"action": "comment", "students": ["sample-c"], "part": null, "line": null, "text": "Sample praise."}),
    );
    one.change(json!({"action": "keep", "students": ["sample-c", "sample-d"], "part": "style"}));
    one.score("sample-d", "doubling", 4.0);
    let arrange = |student: &str, days_late: Option<u8>, with: Option<&str>| {
        let arrangement = json!({"extension_days": null, "days_late": days_late, "with": with});
        one.ask("change", json!({"action": "arrange", "student": student, "arrangement": arrangement}))
    };
    arrange("sample-d", Some(1), None).unwrap();
    arrange("Sample e (1101)", None, Some("sample-c")).unwrap();
    assert_has(&arrange("sample-a", None, Some("sample-a")).unwrap_err(), "names another student");
    drop(one);

    update(&school, "out").exits(0);
    let upload = school.desk.read("out/upload.csv");
    assert_has(
        &upload,
        "sample-a,6\nSample b,198,sample-b,5\nSample c,199,sample-c,15\nSample d,1100,sample-d,8.1\nSample e,1101,sample-e,15\n",
    );
    assert_has(&school.desk.read("out/grades.csv"), "sample-a,style,graded,3.5,5,,yes,marked by one");
    let page = school.feedback("sample-b");
    let in_order = [
        "5 of 15",
        "-1.5</b> Sample: no cap",
        "<span>3</span><code>    (n * 2)",
        "Why &lt;six&gt;?",
        "What the grader found",
    ];
    assert!(in_order.map(|it| page.find(it).unwrap_or_else(|| panic!("no {it} in {page}"))).is_sorted());
    assert_keeps_secrets(&page);
    assert_has(&school.feedback("sample-c"), "Sample praise.");

    school.hand_in("sample-a", GOOD);
    let regraded = school.grade("class", &[]);
    regraded.exits(0).stdout_has("sample-a, doubling: the code under a comment has changed");
    regraded.stdout_has("sample-a, style: the work has changed since it was marked").lacks("note: sample-b, ");
    assert_eq!(school.desk.read("out/upload.csv"), upload.replace("sample-a,6", "sample-a,13.5"));
    assert_has(&school.feedback("sample-a"), "The code has changed since this was written. It was about line 2");

    school.desk.remove("class/sample-b");
    school.grade("class", &[]).stdout_has("marking/ keeps the mark of sample-b for style");
}

#[test]
fn two_copies_are_put_together_and_neither_marker_wins_in_silence() {
    let school = graded_class();
    copy_results(&school);
    let one = Marker::start(&school, "out", "one");
    let two = Marker::start(&school, "copy", "two");
    let vague = json!("style/vague");
    one.score("sample-a", "style", 3.0);
    two.score("sample-a", "style", 4.0);
    one.score("sample-b", "style", 2.0);
    two.score("sample-b", "style", 2.0);
    two.give(&["sample-c"], &vague, true);
    for name in ["two.json", "two (conflicted copy).json"] {
        school.desk.write(format!("out/marking/{name}"), school.desk.read("copy/marking/two.json"));
    }
    assert_eq!(styles(&school, "out"), ["?", "2", "4", "?"]);
    update(&school, "out").exits(1).stdout_has("needs review: sample-a, style: one and two disagree on this mark");

    one.reload();
    one.change(json!({"action": "settle", "student": "sample-a", "part": "style", "marker": "two"}));
    let long = one.item(&Value::Null, "Sample: it is long.", -0.5);
    one.give(&["sample-c"], &long, true);
    assert_eq!(styles(&school, "out"), ["4", "2", "3.5", "?"], "an item adds to a mark that was seen");
    assert_has(&school.desk.read("out/grades.csv"), "3.5,5,,yes,marked by one and two");
    one.give(&["sample-c"], &vague, false);
    one.score("sample-b", "style", 1.0);
    assert_eq!(styles(&school, "out"), ["4", "?", "?", "?"], "to change another's mark is to disagree");

    one.give(&["sample-d"], &vague, true);
    one.item(&vague, "Sample: reworded.", -2.0);
    assert_eq!(styles(&school, "out")[3], "3");
    school.desk.write("lab.toml", school.desk.read("lab.toml").replace("points = -1", "points = -3"));
    assert_eq!(styles(&school, "out")[3], "?", "the assignment's item was changed after the marker's");
}

#[test]
fn sheets_and_markers_add_up() {
    let school = graded_class();
    school.desk.write("first.csv", "student,exercise,score\nsample-a,style,4\nsample-b,style,4\n");
    school.desk.write("second.csv", "student,exercise,change,reason\nsample-a,style,-0.5,Sample\n");
    let [first, second] = ["first.csv", "second.csv"].map(|name| school.at(name));
    school.grade("class", &["--adjust", &first, "--adjust", &second]).exits(1);
    let one = Marker::start(&school, "out", "one");
    one.give(&["sample-a"], &json!("style/vague"), true);
    one.score("sample-b", "style", 3.0);
    let bonus = one.item(&Value::Null, "Sample: well named.", 2.0);
    one.give(&["sample-c", "sample-d"], &bonus, true);
    one.score("sample-d", "style", 0.0);
    assert_eq!(styles(&school, "out"), ["2.5", "?", "?", "2"]);
    update(&school, "out")
        .stdout_has("a sheet gives 4, and one gave 3")
        .stdout_has("its items add points to full marks");

    school.grade("class", &["--adjust", &first]).stdout_has("no longer applied: sample-a, style: change -0.5");
    assert_eq!(styles(&school, "out")[0], "3");
    school.desk.write("lab.toml", school.desk.read("lab.toml").replace("style = 5", "style = 50"));
    school.desk.write("first.csv", "student,exercise,score\n");
    update(&school, "out").stdout_has("sample-d, style: it was marked out of 5, and the part is worth 50");
}

#[test]
fn only_its_own_page_is_answered_and_a_failed_save_is_told() {
    let school = graded_class();
    let one = Marker::start(&school, "out", "one");
    let (host, token) = one.address();
    assert!(host.starts_with("127.0.0.1:"));
    let status = |method: &str, token: &str, headers: &str| {
        one.send(
            &format!("{method} /{token}/{} HTTP/1.1\r\n{headers}", if method == "GET" { "" } else { "class" }),
            "{}",
        )
        .0
    };
    let own = format!("Host: {host}\r\nOrigin: http://{host}");
    assert_eq!([status("GET", token, &format!("Host: {host}")), status("POST", token, &own)], [200, 200]);
    for (method, token, headers) in [
        ("GET", "0", own.clone()),
        ("POST", "", own.clone()),
        ("GET", token, "Host: other.invalid".to_owned()),
        ("POST", token, format!("Host: {host}")),
        ("POST", token, format!("Host: {host}\r\nOrigin: http://other.invalid")),
    ] {
        assert_eq!(status(method, token, &headers), 403, "{method} {headers}");
    }

    Output::of(command(&school, "out").args(["--as", "one", "--no-open"]))
        .exits(2)
        .stderr_has("is marking these results already");
    Output::of(command(&school, "class").arg("--no-open")).exits(2).stderr_has("run `grade`");
    let score = json!({"action": "score", "students": ["sample-c"], "part": "style", "score": 5});
    school.desk.write("out/marking/one.json/in-the-way", "");
    assert_has(&one.ask("change", score).unwrap_err(), "cannot write");
    assert_eq!(one.ask("student", json!({"student": "sample-c"})).unwrap()["parts"][1]["mark"], "no mark yet");
}
