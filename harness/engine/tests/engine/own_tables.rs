//! A table that students fill: the author's, the one in a handout, and the one that is handed in.

use casebook_engine::home::{Enclosure, HandedOut};
use casebook_engine::table::{HandedIn, Targets};
use serde_json::{Value, json};

use crate::sample::Sample;

fn case(id: &str, fails: Value) -> Value {
    json!({"id": id, "input": id, "expected": 0, "fails": fails})
}

/// `near_miss` and the proposal `patch_a` are targets, and `patch_b` is right.
fn course(edit: impl FnOnce(&mut Value, &mut Value)) -> Sample {
    let mut sample = Sample::new();
    sample.declarations.proposals = vec!["patch_a".to_owned(), "patch_b".to_owned()];
    sample.declarations.implementations.extend(sample.declarations.proposals.clone());
    let from_a_file = json!({"id": "file", "input": {"$file": "public.json"}, "expected": 0});
    let mut public = json!({"function": "label", "cases": [case("a", json!({"candidate": "crash"})), from_a_file]});
    let model = [case("b", json!({"near_miss": "crash"})), case("c", json!({"patch_a": "crash"}))];
    let mut own =
        json!({"function": "label", "by": "student", "max_cases": 3, "tolerance": {"absolute": 0.5}, "cases": model});
    edit(&mut public, &mut own);
    let sample = sample.file("fixtures/public.json", "7").file("fixtures/secret.json", "7351");
    sample.table("public", public.to_string()).table("mine", own.to_string())
}

fn handout(cases: Value) -> Sample {
    let mut sample = course(|_, own| own["cases"] = cases);
    sample.declarations.implementations.retain(|name| name != "near_miss");
    let entry = HandedOut { own_table: Some("cases/mine.json".to_owned()), ..HandedOut::default() };
    sample.home.enclosure = Enclosure::Handout { entry: Box::new(entry), files: Default::default() };
    sample
}

fn handed_in(bytes: impl AsRef<[u8]>) -> Result<HandedIn, String> {
    let sample = course(|_, _| {});
    HandedIn::read(&sample.home, &sample.tables(), bytes.as_ref()).map_err(|error| error.problem)
}

#[track_caller]
fn assert_one_problem(sample: &Sample, words: &str) {
    let problems = sample.problems();
    assert!(problems.len() == 1 && problems[0].contains(words), "wanted {words:?} alone, and got {problems:#?}");
}

#[test]
fn the_pins_say_what_is_a_target_and_what_is_right() {
    let sample = course(|_, _| {});
    let tables = sample.tables();
    let targets = Targets::of(&tables, &sample.declarations);
    assert_eq!((targets.wrong, targets.right), (vec!["near_miss", "patch_a"], vec!["repaired", "patch_b"]));
    let own = tables[0].own.as_ref().unwrap();
    assert!(tables[0].hidden && own.share == 0.5 && own.max_cases == 3);
}

#[test]
fn an_author_is_kept_from_a_table_that_is_unfair_or_leaks() {
    type Edit = fn(&mut Value, &mut Value);
    let invalid_cases: [(Edit, &str); 7] = [
        (|public, _| public["mistakes"] = json!({"near_miss": "Sample."}), "is handed out, and names `near_miss`"),
        (|public, _| public["fails"] = json!({"patch_b": null}), "is handed out, and names `patch_b`"),
        (|public, _| public["cases"][0]["fails"]["patch_b"] = json!("crash"), "the proposal `patch_b` fails a case"),
        (|public, _| public["extends"] = json!("mine"), "no table can extend it"),
        (|_, own| own["max_cases"] = json!(1), "the model answer has more than"),
        (|_, own| own["share"] = json!(50), "more than the whole mark"),
        (|_, own| own["hidden"] = json!(true), "cannot have `hidden`"),
    ];
    invalid_cases.into_iter().for_each(|(edit, words)| assert_one_problem(&course(edit), words));
    let hidden = json!({"function": "label", "hidden": true, "cases": [case("d", json!({"patch_b": "crash"}))]});
    assert_one_problem(
        &course(|_, _| {}).table("hidden", hidden.to_string()),
        "the model answer in cases/mine.json does not catch it",
    );
    let second = json!({"function": "label", "by": "student", "cases": []});
    assert_one_problem(&course(|_, _| {}).table("more", second.to_string()), "both by the student");
    let no_target = course(|public, own| {
        public["cases"][0]["fails"]["near_miss"] = json!("crash");
        own["cases"] = json!([]);
    });
    assert_one_problem(&no_target, "have nothing to catch");
    assert_one_problem(
        &course(|_, own| own.as_object_mut().unwrap().retain(|key, _| key != "by" && key != "max_cases")),
        "no table in which students can refute",
    );
}

#[test]
fn in_a_handout_it_may_be_empty_and_holds_only_what_grading_takes() {
    assert!(handout(json!([])).tables()[0].cases.is_empty());
    let plain = |id: &str| json!({"id": id, "input": 1, "expected": 1});
    let table = handout(json!(["a", "b", "c", "d"].map(plain))).tables().remove(0);
    assert_eq!((table.cases.len(), table.own.unwrap().left_out), (3, vec!["d".to_owned()]));
    let with = |key: &str, value: Value| {
        let mut case = plain("a");
        case[key] = value;
        handout(json!([case]))
    };
    assert_one_problem(&with("timeout_ms", json!(1)), "grading takes no `timeout_ms`");
    assert_one_problem(&with("input", json!({"$file": "secret.json"})), "grading cannot read it");
    assert_one_problem(&with("input", json!("x".repeat(70_000))), "larger than the limit of 64 KiB");
    let gone = handout(json!([]));
    std::fs::remove_file(gone.path("cases/mine.json")).unwrap();
    assert_one_problem(&gone, "is gone or has lost `by`");
}

#[test]
fn grading_takes_ids_inputs_and_expectations_and_nothing_else() {
    let leaning = json!({
        "id": "leans", "input": 1, "expected": [2], "timeout_ms": 1, "memory_mb": 1, "tolerance": {"absolute": 99},
        "unordered": [""], "check": "short", "points": 1000, "fails": {"near_miss": "crash"},
    });
    let table = json!({"function": "other", "share": 1, "max_cases": 200, "timeout_ms": 1, "cases": vec![leaning; 5]});
    let HandedIn { table, invalid_cases } = handed_in(table.to_string()).unwrap();
    let case = &table.cases[0];
    let own = table.own.as_ref().unwrap();
    assert!(invalid_cases.is_empty() && table.function == "label" && own.share == 0.5);
    assert_eq!((table.cases.len(), own.left_out.len()), (3, 2));
    assert_eq!((case.limits, case.rules.tolerance.absolute), (Default::default(), 0.5));
    assert!(case.rules.unordered.is_empty() && case.checks.is_empty() && case.pins.is_empty());
}

#[test]
fn a_slip_spoils_its_own_case_and_tells_nothing_of_other_files() {
    let problems = |cases: Value| {
        let handed = handed_in(json!({"cases": cases}).to_string()).unwrap();
        (
            handed.table.cases.len(),
            handed
                .invalid_cases
                .into_iter()
                .map(|invalid| invalid.error.problem + &invalid.error.remedy)
                .collect::<Vec<_>>(),
        )
    };
    let from = |file: &str| json!({"input": {"$file": file}, "expected": 0});
    assert_eq!(problems(json!([from("./public.json")])), (1, Vec::new()));
    let (sound, invalid_cases) = problems(json!([from("secret.json"), from("secret.jsn"), from("../cases/mine.json")]));
    assert_eq!(
        (sound, invalid_cases.len(), invalid_cases[0].replace("secret.json", "secret.jsn")),
        (0, 3, invalid_cases[1].clone())
    );
    let (sound, invalid_cases) =
        problems(json!([{"id": "a", "input": 1, "check": "short"}, 7, {"input": 1, "error": ""}]));
    assert!(
        sound == 1 && invalid_cases[0].contains("no `expected`") && invalid_cases[1].contains("must be an object"),
        "{invalid_cases:?}"
    );
}

#[test]
fn it_is_read_however_it_was_saved_and_within_limits() {
    let text = "{\r\n\"cases\": [{\"id\": \"größe\", \"input\": 1, \"expected\": 1}]\r\n}";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), format!("\u{feff}{text}").into_bytes(), utf16] {
        assert_eq!(handed_in(bytes).unwrap().table.cases[0].id, "größe");
    }
    let deep = format!(r#"{{"cases": [{{"input": {}{}}}]}}"#, "[".repeat(100_000), "]".repeat(100_000));
    for (text, cause) in [
        (deep, "nests more"),
        (" ".repeat(2 << 20), "limit of 1 MiB"),
        (r#"{"cases": [], "cases": []}"#.to_owned(), "one key `cases`"),
        (r#"{"cases": [1,]}"#.to_owned(), "no comma after the last"),
    ] {
        assert!(handed_in(text).err().unwrap().contains(cause), "{cause}");
    }
}
