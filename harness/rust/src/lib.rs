//! Supports Rust as a language of exercises. It builds an exercise's sources into workers, or gives the compiler's
//! errors.
//!
//! **The ways in** are [`CONVENTIONS`], which says where the files are; [`cargo::Report`], which has cargo build an
//! exercise where it stands; and [`Recipe`], which repeats the last steps of that build on other sources.
//! [`adopted`] builds a crate that keeps its author's layout, and `rules/` asks clippy and rustfmt how code is written.
//!
//! **It must not know** of courses, verbs or marks. A plain `cargo test` needs it for code that cannot be in the
//! library, so every student compiles it, and it stays light. That is why it fills its maps with plain loops: each
//! `collect` into a `BTreeMap` brings its own copy of a sort, which every test binary then has to link.
//!
//! It serves the other crates of the same version, and is no stable API.

// With this, `pub` means that another crate uses it.
#![warn(unreachable_pub)]

pub mod adopted;
pub mod cargo;
mod commands;
mod conventions;
pub mod freshness;
mod further_builds;
mod libtest;
mod native;
mod recipe;
mod rules;
mod rustc_messages;
mod settings;
pub mod source;
mod surroundings;
mod toolchain;
mod variables;
mod workers;

pub use self::conventions::{ADOPTED, CONVENTIONS, FORMATTER_SETTINGS};
pub use self::recipe::{Extern, Recipe};
pub use self::toolchain::Toolchain;
pub use self::workers::{LIBRARY_PATH, built_by_cargo, of_this_test_binary};
