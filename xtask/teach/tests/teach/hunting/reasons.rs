//! What a student reads of a hidden case for which nobody wrote a `why`.

use casebook_engine::outcome::Outcome;
use casebook_engine::table::{Case, Expectation, Kind, TextPattern};
use casebook_engine::value::Value;
use casebook_teach::marking::{HiddenFailures, Reveal};

fn told(kind: Kind, input: &str, expectation: Expectation, reveal: Reveal) -> String {
    let case = Case { kind, input: Value::parse(input).unwrap(), expectation: Some(expectation), ..Case::default() };
    let mut failures = HiddenFailures::default();
    failures.add(&case, &Outcome::Timeout, String::new);
    failures.told(reveal)
}

#[test]
fn it_describes_the_input_and_gives_neither_that_nor_the_answer() {
    let returns = || Expectation::Returns("SECRET".into());
    let error = || Expectation::Error(TextPattern::Containing("SECRET".to_owned()));
    for (input, expectation, words) in [
        (r#"{"items": [], "size": -7351}"#, returns(), "an empty list and a negative number"),
        (r#"[" SECRET", " SECRET"]"#, returns(), "a repeated element and whitespace at the end of a text"),
        (r#""SECRET""#, error(), "requires an error"),
        ("7351", returns(), "has to return"),
    ] {
        let told = told(Kind::Function, input, expectation, Reveal::Why);
        assert!(told.contains(words) && !told.contains("SECRET") && !told.contains("7351"), "{told}");
    }
    for reveal in [Reveal::Why, Reveal::All] {
        let told = told(Kind::Test, "null", returns(), reveal);
        assert!(told.contains("a rule of the contract") && !told.contains("reason is written"), "{told}");
    }
}
