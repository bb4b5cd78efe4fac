//! Programs, ordinary tests, and starters that do not compile.

#[cfg(target_os = "linux")]
mod bytes;
mod journey;
mod ordinary_tests;
mod programs;
mod rules;
mod uncompiled;
