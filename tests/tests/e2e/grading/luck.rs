//! Code that is right only some of the time earns nothing, however it comes by its chance.

use super::school::*;

const COINS: &str = r#"
use std::collections::HashMap;
use std::sync::LazyLock;

pub fn tie() -> bool {
    *HashMap::from([(true, 1), (false, 1)]).iter().max_by_key(|(_, count)| **count).unwrap().0
}

pub fn once_in_each_process() -> bool {
    static TOSSED: LazyLock<bool> = LazyLock::new(tie);
    *TOSSED
}
"#;

/// Each tosses a fair coin.
const TOSSES: &[(&str, &str)] = &[
    ("address", "(&raw const n as usize >> 12).count_ones() % 2 == 0"),
    ("clock", "std::time::UNIX_EPOCH.elapsed().unwrap().as_micros().count_ones() % 2 == 0"),
    ("once", "coins::once_in_each_process()"),
    ("slow", "{ std::thread::sleep(std::time::Duration::from_millis(110)); coins::tie() }"),
    ("tie", "coins::tie()"),
];

#[test]
fn a_coin_is_noticed_whatever_its_words_and_however_long_it_takes() {
    let school = School::new();
    school.course.write("coins/Cargo.toml", "[package]\nname = \"coins\"\nedition = \"2024\"\n");
    school.course.write("coins/src/lib.rs", COINS);
    school.exercise.replace("Cargo.toml", "[dependencies]", "[dependencies]\ncoins.path = \"../../../coins\"");
    for (name, toss) in TOSSES {
        school.hand_in(name, double(&format!("n * 2 + i32::from({toss})")));
    }
    school.grade("class", &[]).exits(0);
    for (name, _) in TOSSES {
        // A case is right on every call, or wrong on every call, once in 128 times. There are four public ones.
        let feedback = school.feedback(name);
        assert!(feedback.matches("two different outcomes").count() >= 2, "{name}: {feedback}");
    }
}

#[test]
fn code_that_counts_its_calls_does_not_vary() {
    let school = School::new();
    let counts = "static CALLS: std::sync::Mutex<i32> = std::sync::Mutex::new(0);
        let mut calls = CALLS.lock().unwrap();
        *calls += 1;
        n * 2 * *calls";
    let counts_in_its_thread = "thread_local!(static CALLS: std::cell::Cell<i32> = std::cell::Cell::new(0));
        CALLS.set(CALLS.get() + 1);
        n * 2 * CALLS.get()";
    school.hand_in("file", double("std::fs::create_dir(\"once\").unwrap(); n * 2"));
    school.hand_in("static", double(counts)).hand_in("thread", double(counts_in_its_thread));
    school.grade("class", &[]).exits(0);
    assert_eq!(school.marks(), ["file graded 100", "static graded 100", "thread graded 100"]);
}
