//! Child processes that behave alike whoever runs the tests.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

pub const CARGO: &str = env!("CARGO");

/// How cargo reaches its crates and its linker, which every build here needs too.
const KEPT: &[&str] = &["CARGO_HOME", "CARGO_HTTP_", "CARGO_NET_", "CARGO_REGISTR", "CARGO_TARGET_"];
const CLEARED: &[&str] = &[
    "CARGO_",
    "CASEBOOK_",
    "CLICOLOR",
    "NEXTEST",
    "NO_COLOR",
    "OUT_DIR",
    "RUSTC_BOOTSTRAP",
    "RUST_BACKTRACE",
    "RUST_LIB_BACKTRACE",
    "RUST_TEST_",
];

pub fn clean(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        let is_among = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix));
        if is_among(CLEARED) && !is_among(KEPT) {
            command.env_remove(&name);
        }
    }
    // Rustup's stand-in for the compiler adds a tenth to a small build. Setting `RUSTC` would make cargo build again.
    let tools = Path::new(CARGO).parent().map(Path::to_owned);
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths(tools.into_iter().chain(std::env::split_paths(&path)));
    command.env("PATH", path.expect("folders that were in a path"));
    command.env("CARGO", CARGO).stdin(Stdio::null());
    command
}
