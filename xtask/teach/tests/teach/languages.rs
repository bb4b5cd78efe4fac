//! What intake asks of Rust, about sources that need not compile.

use casebook_teach::languages::Teaching;
use casebook_teach::languages::rust::Rust;

#[test]
fn function_heads_come_from_code_alone() {
    let source = r#"
        // This fn is only mentioned.
        pub fn first<T>(apply: fn(T) -> T) -> &'static str { "fn quoted()" }
        impl Stack { fn push(&mut self) {} }
        macro_rules! make { ($name:ident) => { fn $name() {} }; }"#;
    assert_eq!(Rust.function_heads(source), ["fn first", "fn push", "fn $name"]);
}

#[test]
fn a_starter_whose_brackets_do_not_match_still_has_function_heads() {
    assert_eq!(Rust.function_heads("pub fn count_words(text: &str) -> usize { text.len("), ["fn count_words"]);
}

#[test]
fn layout_and_comments_are_no_difference() {
    assert_eq!(Rust.without_layout("f(1, 2)"), Rust.without_layout("f(\n    1, // One.\n    2,\n)"));
    assert_ne!(Rust.without_layout("f(1, 2)"), Rust.without_layout("f(1, 3)"));
}
