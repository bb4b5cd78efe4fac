//! The messages between a runner and a worker.

use casebook_engine::outcome::Outcome;
use casebook_engine::value::Misfit;
use proptest::prelude::*;

use crate::generate::{self, seeded};
use casebook_engine::protocol::{Reply, Request, announced_length};

fn field() -> impl Strategy<Value = String> {
    prop_oneof![generate::text(), any::<String>(), Just("\u{4}\0\0\0call".to_owned())]
}

fn request() -> impl Strategy<Value = Request> {
    (0..4, field(), field(), field(), any::<u64>()).prop_map(|(sort, a, b, c, memory_mb)| match sort {
        0 => Request::Describe,
        1 => Request::Call { implementation: a, function: b, input: c, memory_mb },
        2 => Request::Fit { function: a, input: b },
        _ => Request::Check { name: a, input: b, output: c, memory_mb },
    })
}

fn reply() -> impl Strategy<Value = Reply> {
    (0..6, field(), field(), prop::collection::vec(field(), 0..3)).prop_map(|(sort, a, b, path)| match sort {
        0 => Reply::Hello { version: a },
        1 => Reply::Returns(a),
        2 => Reply::Error(a),
        3 => Reply::Panics { message: a, location: b },
        4 => Reply::Refused(a),
        _ => Reply::Misfit(Misfit { message: a, path }),
    })
}

#[test]
fn a_greeting_keeps_its_bytes_so_that_any_two_versions_can_tell_each_other_apart() {
    let greeting = Reply::Hello { version: "7".to_owned() };
    assert_eq!(greeting.encode(), b"\x11\0\0\0\x08\0\0\0casebook\x01\0\0\x007");
    assert_eq!(Reply::decode(b"\x16\0\0\0\x08\0\0\0casebook\x01\0\0\x007\x01\0\0\0x"), Some(greeting.clone()));
    assert_eq!(greeting.into_outcome(), None);
}

#[test]
fn a_reply_that_is_not_one_json_value_is_no_return() {
    for text in ["", "1 2", "[1,", "NaN", r#"{"a": 1, "a": 2}"#, &"[".repeat(100_000)] {
        let outcome = Reply::Returns(text.to_owned()).into_outcome();
        assert!(matches!(outcome, Some(Outcome::Refused(_))), "{text:.20} gave {outcome:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn messages_arrive_as_they_were_sent(request in request(), reply in reply()) {
        prop_assert_eq!(announced_length(&reply.encode()), Some(reply.encode().len()));
        prop_assert_eq!(Reply::decode(&request.encode()), None);
        prop_assert_eq!(Request::decode(&reply.encode()), None);
        prop_assert_eq!(Request::decode(&request.encode()), Some(request));
        prop_assert_eq!(Reply::decode(&reply.encode()), Some(reply));
    }

    #[test]
    fn a_reply_that_is_cut_short_or_runs_on_is_no_reply(reply in reply(), extra: u8) {
        let bytes = reply.encode();
        for length in 0..bytes.len() {
            prop_assert_eq!(Reply::decode(&bytes[..length]), None);
        }
        prop_assert_eq!(Reply::decode(&[&bytes[..], &[extra]].concat()), None);
    }

    #[test]
    fn a_damaged_reply_is_never_taken_for_the_original(reply in reply(), flip in 1..=u8::MAX) {
        for at in 0..reply.encode().len() {
            let mut bytes = reply.encode();
            bytes[at] ^= flip;
            prop_assert_ne!(Reply::decode(&bytes), Some(reply.clone()));
        }
    }

    #[test]
    fn a_returned_value_reaches_the_judge_unchanged(value in generate::value()) {
        let outcome = Reply::decode(&Reply::Returns(value.to_string()).encode()).and_then(Reply::into_outcome);
        prop_assert_eq!(outcome, Some(Outcome::Returns(value)));
    }
}
