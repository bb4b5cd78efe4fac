//! Each sort of input that a hunt promises is made, from one or two that a table might have.

use std::collections::{BTreeMap, HashSet};

use casebook_engine::outcome::Outcome;
use casebook_engine::value::{self, UnknownKeys, Value};
use casebook_teach::hunting::inputs::{Inputs, Literals};
use casebook_teach::languages::rust::Rust;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::value;

const COUNT: usize = 1500;

fn any(mut inputs: Inputs) -> impl Iterator<Item = Value> {
    std::iter::from_fn(move || inputs.make(|_| true)).take(COUNT)
}

fn made<T: DeserializeOwned>(known: &[serde_json::Value], literals: &Literals, seed: u64) -> Vec<Value> {
    let known: Vec<_> = known.iter().map(value).collect();
    let outcome = Outcome::Returns(Value::Null);
    let known: Vec<_> = known.iter().map(|input| (input, &outcome)).collect();
    let fits = |input: &Value| Ok(value::from_value::<T>(input, UnknownKeys::Refuse).err());
    any(Inputs::new(&known, literals, &fits, seed).unwrap()).collect()
}

/// Those that fit `T`, which nearly all must.
#[track_caller]
fn typed<T: DeserializeOwned>(known: &[serde_json::Value], literals: &Literals) -> Vec<T> {
    let all = made::<T>(known, literals, 0);
    let fitting: Vec<_> = all.iter().filter_map(|input| value::from_value(input, UnknownKeys::Refuse).ok()).collect();
    assert!(fitting.len() * 10 >= all.len() * 8, "{} of {} fit", fitting.len(), all.len());
    fitting
}

macro_rules! assert_made {
    ($inputs:expr, $($sort:literal: $holds:expr),+ $(,)?) => {
        let inputs = $inputs;
        $(assert!(inputs.iter().any($holds), "no input has {}", $sort);)+
    };
}

#[derive(Deserialize, PartialEq)]
struct Entry {
    name: String,
    score: i32,
}

#[derive(Deserialize)]
struct Board {
    entries: Vec<Entry>,
    places: u16,
}

fn boards() -> [serde_json::Value; 2] {
    let entry = |name: &str, score: i32| json!({"name": name, "score": score});
    [
        json!({"entries": [entry("Owls", 70), entry("Bears", 40), entry("Foxes", 55)], "places": 2}),
        json!({"entries": [entry("Moles", 81), entry("Hares", 23)], "places": 1}),
    ]
}

#[test]
fn collections_and_integers_reach_their_edges() {
    let names = |board: &Board| board.entries.iter().map(|entry| entry.name.clone()).collect::<Vec<_>>().join(" ");
    let scores = |board: &Board, wanted: i32| board.entries.iter().any(|entry| entry.score == wanted);
    assert_made!(
        typed::<Board>(&boards(), &Literals::default()),
        "no entries": |it| it.entries.is_empty(),
        "one entry": |it| it.entries.len() == 1,
        "many entries": |it| it.entries.len() > 20,
        "a repeat": |it| it.entries.windows(2).any(|pair| pair[0] == pair[1]),
        "a tie": |it| it.entries.windows(2).any(|pair| pair[0].score == pair[1].score && pair[0].name != pair[1].name),
        "another order": |it| names(it) == "Foxes Bears Owls",
        "two inputs spliced": |it| names(it).contains("Owls") && names(it).contains("Hares"),
        "one field copied into another": |it| it.places == 70,
        "zero": |it| it.places == 0,
        "a negative": |it| scores(it, -70) || scores(it, -40) || scores(it, -81),
        "a neighbour": |it| scores(it, 71) || scores(it, 80),
        "the greatest of one type": |it| it.places == u16::MAX,
        "the greatest of another": |it| scores(it, i32::MAX),
        "the least": |it| scores(it, i32::MIN),
    );
}

#[test]
fn floats_are_large_and_close_or_no_numbers_at_all() {
    let is_cluster =
        |it: &Vec<f64>| it.len() > 2 && it[0] > 1e6 && it[0] != it[1] && it.iter().all(|n| (n - it[0]).abs() < 1.0);
    assert_made!(
        typed::<Vec<f64>>(&[json!([1.5, 2.5, 7]), json!([4, 0.25])], &Literals::default()),
        "large numbers close together": is_cluster,
        "NaN": |it| it.iter().any(|n| n.is_nan()),
        "infinity": |it| it.contains(&f64::INFINITY),
        "minus infinity": |it| it.contains(&f64::NEG_INFINITY),
    );
}

#[test]
fn strings_are_changed_as_people_mistype_them() {
    assert_made!(
        typed::<String>(&[json!("ok"), json!("key = task")], &Literals::default()),
        "padding": |it| it == "ok ",
        "other letter case": |it| it == "OK",
        "quotes": |it| it == "\"ok\"",
        "a doubled separator": |it| it == "key == task",
        "a missing part": |it| it.trim() == "key =",
        "Unicode's whitespace": |it| it.trim() == "ok" && !it.is_ascii(),
        "a control": |it| it.contains(|c: char| c.is_control() && !c.is_whitespace()),
        "a look-alike": |it| it == "o\u{212a}",
    );
}

#[test]
fn the_structure_inside_a_string_is_kept() {
    let is_date =
        |it: &&String| it.split('-').map(|part| part.parse::<u32>().map(|_| part.len())).eq([4, 2, 2].map(Ok));
    let dates = typed::<String>(&[json!("2023-05-20"), json!("2024-12-01")], &Literals::default());
    assert!(dates[..200].iter().filter(is_date).count() > 100, "{dates:?}");
    let held = typed::<String>(&[json!(r#"{"days": 9, "why": "late"}"#)], &Literals::default());
    assert_made!(
        held.iter().filter_map(|text| serde_json::from_str(text).ok()).collect::<Vec<serde_json::Value>>(),
        "another number": |it| *it == json!({"days": -9, "why": "late"}),
        "another type": |it| *it == json!({"days": "9", "why": "late"}),
        "a missing key": |it| *it == json!({"days": 9}),
    );
    assert_made!(
        typed::<String>(&[json!("port = 80\nretries = 3\n")], &Literals::default()),
        "a line twice": |it| it.matches("port = 80\n").count() == 2,
        "one line's number changed": |it| it == "port = 80\nretries = 0\n",
    );
}

#[test]
fn the_types_give_what_no_table_has() {
    #[derive(Deserialize, PartialEq)]
    enum State {
        Running,
        TimedOut,
    }
    #[derive(Deserialize)]
    struct Job {
        state: State,
        tries: Option<u8>,
        needs: BTreeMap<String, (String, bool)>,
    }
    assert_made!(
        typed::<Job>(&[json!({"state": "Running", "tries": 3, "needs": {"net": ["tls", true]}})], &Literals::default()),
        "another variant": |it| it.state == State::TimedOut,
        "None": |it| it.tries.is_none(),
        "a further key": |it| it.needs.len() > 1,
        "a changed tuple": |it| it.needs.values().any(|(_, flag)| !flag),
    );
}

#[test]
fn literals_come_from_the_code_the_contract_and_the_suspects() {
    let own = ["/// \"in a comment\"\nfn f(s: &str) -> bool { s == \"skipped\" || s.len() > 137 }".to_owned()];
    let literals = Literals::of(&Rust, &own, "Such as `cancelled`.", &["const YES: &str = \"yep\";".to_owned()]);
    let inputs = typed::<String>(&[json!("ok")], &literals);
    assert!(!inputs.iter().any(|it| it.contains("comment")));
    assert_made!(
        inputs,
        "the code's text": |it| it == "skipped",
        "a length that the code names": |it| it.chars().count() == 138,
        "the contract's text": |it| it == "cancelled",
        "a suspect's text": |it| it == "yep",
    );
}

#[test]
fn a_seed_decides_the_inputs_and_none_comes_twice() {
    let [one, same, other] = [1, 1, 2].map(|seed| made::<Board>(&boards(), &Literals::default(), seed));
    assert!(one == same && one != other);
    let texts: HashSet<_> = one.iter().chain(&boards().map(value)).map(Value::to_string).collect();
    assert_eq!(texts.len(), COUNT + 2);
    assert_eq!(made::<bool>(&[json!(true)], &Literals::default(), 0), [Value::Bool(false)]);
}

#[test]
fn a_rare_behaviour_gets_as_many_children_as_a_common_one() {
    let known = value("[1]");
    let common = Outcome::Returns(Value::Null);
    let literals = Literals::default();
    let fits = |input: &Value| Ok(value::from_value::<Vec<u32>>(input, UnknownKeys::Refuse).err());
    let children_of_the_rare = |its_outcome: &Outcome| {
        let mut inputs = Inputs::new(&[(&known, &common)], &literals, &fits, 0).unwrap();
        (2..200).for_each(|n| inputs.learn(&value(format!("[{n}]")), &common));
        inputs.learn(&value("[7351]"), its_outcome);
        any(inputs).filter(|input| input.to_string().contains("7351")).count()
    };
    assert!(children_of_the_rare(&Outcome::Error("new".to_owned())) > 2 * children_of_the_rare(&common));
}

#[test]
fn a_place_that_every_table_leaves_empty_is_filled_or_named() {
    assert_made!(
        typed::<(Vec<Vec<i32>>, Option<String>)>(&[json!([[[]], null])], &Literals::default()),
        "a negative in an inner list": |it| it.0.concat().iter().any(|number| *number < 0),
        "some text": |it| it.1.is_some(),
    );

    #[derive(Deserialize)]
    #[expect(dead_code)]
    enum Shape {
        Dot,
        Line(u8),
        Circle(u8),
    }
    let input = value(json!([{"Line": 1}, []]));
    let literals = Literals::default();
    let fits = |input: &Value| Ok(value::from_value::<(Shape, Vec<Entry>)>(input, UnknownKeys::Refuse).err());
    let inputs = Inputs::new(&[(&input, &Outcome::Timeout)], &literals, &fits, 0).unwrap();
    assert_eq!(inputs.blind_spots(), ["the variant `Circle` at /0", "anything at /1 but []"]);
}
