//! A hunt requires no more of an answer than the tables do.

use casebook_engine::home::Home;
use casebook_engine::judge::{Checked, judge};
use casebook_engine::outcome::Outcome;
use casebook_engine::table::{self, Case, Expectation, Kind};
use casebook_teach::hunting::contract::Contract;
use casebook_tests::Folder;
use serde_json::json;

use super::value;

/// From cases without their ids and inputs, each with the repair's outcome.
fn contract(known: &[(serde_json::Value, Outcome)]) -> Contract {
    let cases = known.iter().enumerate().map(|(id, (case, _))| {
        let mut case = case.clone();
        case["id"] = id.to_string().into();
        case["input"] = 0.into();
        case
    });
    let folder = Folder::empty();
    folder.write("cases/a.json", json!({"function": "f", "cases": Vec::from_iter(cases)}).to_string());
    let (tables, errors) =
        table::load(&Home::find("sample", folder.root(), &casebook_rust::CONVENTIONS).unwrap(), None);
    assert!(errors.is_empty(), "{errors:?}");
    Contract::of(&tables[0].cases.iter().zip(known.iter().map(|(_, outcome)| outcome)).collect::<Vec<_>>())
}

fn accepts(contract: &Contract, repair: Outcome, theirs: Outcome) -> bool {
    let mut case = contract.blank(value(0));
    case.expectation = contract.expectation(&repair);
    judge(&case, "repaired", &theirs, &Checked::Problems(Vec::new())).passed()
}

fn returns(json: &str) -> Outcome {
    Outcome::Returns(value(json))
}

fn error(message: &str) -> Outcome {
    Outcome::Error(message.to_owned())
}

fn panics(message: &str, line: u32) -> Outcome {
    Outcome::Panics { message: message.to_owned(), location: Some(format!("src/repaired.rs:{line}:5")) }
}

#[test]
fn one_cases_leeway_holds_for_every_new_input() {
    let exact = (json!({"expected": [1]}), returns("[1]"));
    let loose = (json!({"expected": [1], "unordered": [""], "tolerance": {"absolute": 0.5}}), returns("[1]"));
    assert!(!accepts(&contract(std::slice::from_ref(&exact)), returns("[1, 2]"), returns("[2, 1]")));
    let both = contract(&[exact, loose]);
    assert!(accepts(&both, returns("[1, 2]"), returns("[2.25, 1]")));
    assert!(!accepts(&both, returns("[1, 2]"), returns("[3, 1]")));
}

#[test]
fn where_a_check_alone_decides_any_return_may_be_right() {
    let open = contract(&[
        (json!({"expected": 1, "check": "special"}), returns("1")),
        (json!({"check": "works"}), returns("2")),
    ]);
    assert!(accepts(&open, returns("1"), returns("7")) && !accepts(&open, returns("1"), error("no")));
    assert_eq!(open.blank(value(0)).checks, ["works"]);
    let closed =
        contract(&[(json!({"expected": 1, "check": "special"}), returns("1")), (json!({"expected": 2}), returns("2"))]);
    assert!(closed.blank(value(0)).checks.is_empty());
}

#[test]
fn an_error_is_worded_as_strictly_as_the_tables_word_theirs() {
    let repair = error("line 9: it is empty");
    let reworded = error("empty at 9");
    for (patterns, takes_reworded, takes_anything) in [
        (vec![json!("line 1: it is empty")], false, false),
        (vec![json!({"exactly": "line 1: it is empty"})], false, false),
        (vec![json!("empty")], true, false),
        (vec![json!("line 1: it is empty"), json!("")], true, true),
        (vec![json!("line 1")], true, true),
    ] {
        let known: Vec<_> = patterns.iter().map(|it| (json!({"error": it}), error("line 1: it is empty"))).collect();
        let takes = |theirs: &Outcome| accepts(&contract(&known), repair.clone(), theirs.clone());
        assert_eq!(
            [takes(&repair), takes(&reworded), takes(&error("oops"))],
            [true, takes_reworded, takes_anything],
            "{patterns:?}"
        );
        assert!(!takes(&returns("0")));
    }
}

#[test]
fn the_repair_may_panic_only_where_a_case_says_so() {
    let any = contract(&[(json!({"panics": ""}), panics("size is 0", 3))]);
    assert!(accepts(&any, panics("size is 0", 3), panics("division by zero", 8)));
    assert!(any.expectation(&panics("overflow", 7)).is_none());
    assert!(contract(&[(json!({"expected": 1}), returns("1"))]).expectation(&panics("size is 0", 3)).is_none());
}

#[test]
fn a_programs_tolerance_stays_off_its_exit_code() {
    let output = |stdout: &str, exit: u8| value(json!({"stdout": stdout, "exit": exit}));
    let mut known = Case { kind: Kind::Program, ..Case::default() };
    known.expectation = Some(Expectation::Returns(output("1", 0)));
    known.rules.is_for_a_program = true;
    known.rules.tolerance.absolute = 1.0;
    let contract = Contract::of(&[(&known, &Outcome::Returns(output("1", 0)))]);
    let expectation = contract.expectation(&Outcome::Returns(output("7", 0))).unwrap();
    let rules = contract.blank(value("{}")).rules;
    assert!(expectation.matches(&Outcome::Returns(output("7.5", 0)), &rules));
    assert!(!expectation.matches(&Outcome::Returns(output("7", 1)), &rules));
}
