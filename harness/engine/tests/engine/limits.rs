//! Each stated limit: at it all is well, and past it the refusal says so.

use casebook_engine::value::to_json;

use crate::sample::{Sample, table_of};

const MIB: usize = 1 << 20;

fn with_input(input: &str) -> Sample {
    Sample::new().pinned().table("a", table_of("", &format!(r#"{{"id": "a", "input": {input}, "expected": 1}}"#)))
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn a_table_holds_16_mib() {
    let table = table_of("", r#"{"id": "a", "input": 1, "expected": 1}"#);
    let of_size = |size: usize| Sample::new().pinned().table("a", table.clone() + &" ".repeat(size - table.len()));
    assert_eq!(of_size(16 * MIB).tables().len(), 2);
    assert_eq!(of_size(16 * MIB + 1).problems(), ["cannot read cases/a.json: it is larger than the limit of 16 MiB"]);
}

#[test]
fn a_fixture_holds_16_mib_and_a_table_refers_to_64() {
    let referring = |times, size| {
        with_input(&format!("[{}]", vec![r#"{"$file": "big.txt"}"#; times].join(",")))
            .file("fixtures/big.txt", "x".repeat(size))
    };
    assert_eq!(referring(4, 16 * MIB).tables().len(), 2);
    assert_eq!(
        referring(1, 16 * MIB + 1).problems(),
        ["cannot read fixtures/big.txt: it is larger than the limit of 16 MiB"]
    );
    assert_eq!(referring(1000, MIB).problems(), ["this table's `$file` references add up to more than 64 MiB"]);
}

#[test]
fn a_tables_pin_counts_once_for_each_case() {
    let pinning = |value: &str, count| {
        let cases: Vec<_> = (0..count).map(|id| format!(r#"{{"id": "{id}", "input": 1, "expected": 1}}"#)).collect();
        let table = table_of(&format!(r#""fails": {{"candidate": {{"returns": {value}}}}},"#), &cases.join(","));
        Sample::new().pinned().file("fixtures/big.txt", "x".repeat(MIB)).table("a", table)
    };
    for value in [&format!("{:?}", "x".repeat(MIB)), r#"{"$file": "big.txt"}"#] {
        assert_eq!(pinning(value, 60).tables().len(), 2);
        let refusal = "this table's `fails` and `unordered`, repeated for its 65 cases, add up to more than 64 MiB";
        assert_eq!(pinning(value, 65).problems(), [refusal]);
    }
}

#[test]
fn a_value_in_a_table_nests_100_levels() {
    let deepest_place = format!(r#"1, "fails": {{"candidate": {{"returns": {{"$literal": {}}}}}}}"#, nested(100));
    assert_eq!(with_input(&deepest_place).tables().len(), 2);
    let through_a_file = with_input(r#"[{"$file": "deep.json"}]"#).file("fixtures/deep.json", nested(100));
    for sample in [with_input(&nested(101)), with_input(&nested(100_000)), through_a_file] {
        assert!(sample.report().contains("value nests more than 100 levels deep"), "{}", sample.report());
    }
}

#[test]
fn a_returned_value_holds_8_mib_and_nests_100_levels() {
    assert_eq!(to_json(&"x".repeat(8 * MIB - 2)).unwrap().len(), 8 * MIB);
    assert_eq!(to_json(&"x".repeat(8 * MIB - 1)).unwrap_err().0, "it is larger than the limit of 8 MiB of JSON");
    let deep = |depth| to_json(&serde_json::from_str::<serde_json::Value>(&nested(depth)).unwrap());
    assert_eq!(deep(100).unwrap(), nested(100));
    assert_eq!(deep(101).unwrap_err().0, "it nests more than 100 levels deep");
}

#[test]
fn an_endless_returned_value_is_refused() {
    struct Endless;
    impl serde::Serialize for Endless {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(std::iter::repeat(u128::MAX))
        }
    }
    assert_eq!(to_json(&Endless).unwrap_err().0, "it is larger than the limit of 8 MiB of JSON");
}

#[test]
fn a_setting_past_its_limit_is_told_the_limit() {
    for (key, most) in [("timeout_ms", 3_600_000), ("memory_mb", 1_048_576), ("points", 1_000_000)] {
        assert_eq!(with_input(&format!(r#"1, "{key}": {most}"#)).tables().len(), 2);
        let report = with_input(&format!(r#"1, "{key}": {}"#, most + 1)).report();
        assert!(report.contains(&format!(" to {most}")), "{report}");
    }
}

#[test]
fn the_first_200_mistakes_are_shown_and_all_are_counted() {
    let report = Sample::new().table("a", table_of("", &["1"; 250].join(",\n"))).report();
    assert_eq!(report.matches("error: ").count(), 200);
    assert!(report.ends_with("sample: 250 mistakes (the first 200 are shown), so no case was run\n"));
}
