//! `audit`: survivors, scores, excuses and warnings.

use casebook_tests::Course;
use serde_json::{Value, json};

#[test]
fn with_only_unpadded_inputs_dropping_the_trim_survives() {
    let course = Course::new();
    let exercise = course.copy_real("week-01/status-label");
    // The candidate lacks only the trim, so it needs a flaw that unpadded inputs show.
    exercise.remove("cases/hidden.json").replace("src/candidate.rs", ".to_ascii_lowercase()", ".to_owned()");
    exercise.edit_json("cases/contract.json", |table| {
        for case in table["cases"].as_array_mut().unwrap() {
            case["input"] = case["input"].as_str().unwrap().trim().into();
        }
    });
    // Cargo settles its lock file in the first build.
    course.test_binary("status-label");
    let before = course.files("");
    course.xtask(&["audit", "status-label"]).exits(1).stdout_has(
        "survived: exercises/week-01/status-label/src/repaired.rs:3: drop a call\n  \
         -     match raw.trim().to_ascii_lowercase().as_str() {\n  \
         +     match raw.to_ascii_lowercase().as_str() {\n",
    );
    assert!(course.files("") == before, "the audit changed the course");
}

#[test]
fn the_scores_tell_public_tables_from_hidden_ones() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    exercise.write("src/repaired.rs", "pub fn double(n: i32) -> i32 {\n    n.min(5) * 2\n}\n");
    let run = course.xtask(&["audit"]);
    run.exits(1)
        .stdout_has("doubling: the public tables catch 7/10 variants, and all tables 8/10\n")
        .stdout_has("  10 variants: 8 answered wrongly, 2 survived\n")
        .stdout_has("  candidate is caught by contract::three, secret::five\n")
        .lacks("warning");
    assert_eq!(run.stderr, "", "progress is for terminals");

    let report = course.xtask(&["audit", "--format", "json"]).exits(1).json();
    let found = &report["exercises"][0];
    assert_eq!(found["score"], json!({"out_of": 10, "public": 7, "all": 8}));
    assert_eq!(found["flawed"], json!([{"name": "candidate", "caught_by": ["contract::three", "secret::five"]}]));
    let hidden: Vec<_> = found["variants"].as_array().unwrap().iter().filter(|it| it["only_hidden"] == true).collect();
    let wanted = json!({
        "file": "exercises/week-01/doubling/src/repaired.rs", "line": 2, "function": "double", "kind": "change a literal",
        "from": "    n.min(5) * 2", "to": "    n.min(4) * 2", "fate": "caught", "caught_by": "secret::five", "only_hidden": true,
    });
    assert_eq!(hidden, [&wanted]);
}

#[test]
fn an_excuse_needs_a_reason_follows_its_line_and_goes_stale() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    exercise.write("src/repaired.rs", "pub fn double(n: i32) -> i32 {\n    n.min(i32::MAX) * 2\n}\n");
    let run = course.xtask(&["audit"]);
    let printed = run.exits(1).stdout.lines().find_map(|line| line.strip_prefix("  excuse: ")).unwrap();
    let mut excuse: Value = serde_json::from_str(printed).unwrap();
    let file = |excuse: &Value| format!("{:#}", json!({"format": 1, "excuses": [excuse]}));

    exercise.write("audit.json", file(&excuse)).xtask(&["audit"]).exits(2).stderr_has("has no reason");
    exercise.write("audit.json", file(&excuse).replace("reason", "why"));
    exercise.xtask(&["audit"]).exits(2).stderr_has("audit.json").stderr_has("`why`").stderr_has("at line ");
    exercise.write("audit.json", json!([excuse]).to_string());
    exercise.xtask(&["audit"]).exits(2).stderr_has("it should be an object");
    exercise.write("audit.json", format!("// Sample.\n{}", file(&excuse)));
    exercise.xtask(&["audit"]).exits(2).stderr_has("audit.json:1:1").stderr_has("comment");

    excuse["reason"] = "No i32 is larger.".into();
    exercise.write("audit.json", format!("\u{feff}{}", file(&excuse).replace('\n', "\r\n")));
    exercise.replace("src/repaired.rs", "{\n", "{\r\n\r\n\t");
    exercise.xtask(&["audit"]).exits(0).stdout_has("all tables 7/7\n").stdout_has("1 excused");

    exercise.replace("src/repaired.rs", ".min(i32::MAX)", "");
    exercise.xtask(&["audit"]).exits(1).stdout_has("stale excuse").stdout_has("- n.min(i32::MAX) * 2\n");
}

#[test]
fn weak_tables_are_warned_of_and_a_broken_exercise_does_not_stop_the_rest() {
    let course = Course::new();
    course.add_sample("week-01/broken").replace("src/repaired.rs", "* 2", "* 3");
    course.add_sample("week-02/doubling");
    let cases = json!([{"id": "three", "input": 3, "expected": 6, "fails": {"candidate": {"returns": 9}}}]);
    let weak = course.add_sample("week-03/weak");
    weak.remove("cases").write("cases/only.json", json!({"function": "double", "cases": cases}).to_string());

    let run = course.xtask(&["audit", "--format=json"]);
    let report = run.exits(2).stderr_has("broken is not as declared").json();
    assert!(report["errors"][0].as_str().unwrap().starts_with("broken: "), "{run}");
    for (index, warning) in
        ["the hidden table `secret` catches nothing", "one constant answer passes every table of `double`"]
            .into_iter()
            .enumerate()
    {
        let warnings = report["exercises"][index]["warnings"].as_array().unwrap();
        run.require(matches!(&warnings[..], [only] if only.as_str().unwrap().starts_with(warning)), warning);
    }
    course.xtask(&["audit", "weak"]).exits(0).stdout_has("  warning: one constant answer");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_progress_bar() {
    use std::io::Read;
    use std::os::fd::FromRawFd;
    use std::ptr::null_mut;

    let course = Course::new();
    course.add_sample("week-01/doubling");
    let mut command = course.command(casebook_tests::xtask_binary());
    let mut ours = 0;
    let mut theirs = 0;
    // SAFETY: the call fills in two new descriptors, and each gets one owner.
    let [mut screen, terminal] = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
        // Unlike the originals, the copies are not inherited by other tests' children.
        [ours, theirs].map(|end| std::fs::File::from_raw_fd(end).try_clone().unwrap())
    };
    let reader = std::thread::spawn(move || {
        let mut seen = Vec::new();
        let mut byte = [0];
        while !seen.ends_with(b"doubling [") && screen.read_exact(&mut byte).is_ok() {
            seen.push(byte[0]);
        }
        (String::from_utf8_lossy(&seen).into_owned(), screen)
    });
    casebook_tests::Output::of(command.arg("audit").env("TERM", "xterm").stderr(terminal)).exits(0);
    drop(command);
    let (seen, _) = reader.join().unwrap();
    assert!(seen.contains("doubling ["), "{seen:?}");
}

#[test]
fn it_warns_when_random_cases_would_earn_much() {
    let course = Course::new();
    let exercise = course.copy_real("week-04/free-time");
    let share = || course.xtask(&["audit", "--format=json"]).json()["exercises"][0]["spray"]["share"].as_f64().unwrap();
    assert!(share() < 1.0 / 3.0);
    course.xtask(&["audit"]).stdout_has("6 random cases would earn").lacks("more than a third");

    // Nearly every random time is between two quarters of an hour.
    let rounded = "let open = Span { start: open.start / 15 * 15, ..open };\n    const LAST_MINUTE";
    exercise.replace("src/patch_d.rs", "const LAST_MINUTE", rounded);
    exercise.replace("cases/mine.json", "\"max_cases\": 6", "\"max_cases\": 20");
    assert!(share() > 0.4);
    course.xtask(&["audit"]).stdout_has("more than a third of the students' table, mostly on patch_a, patch_d;");
}
