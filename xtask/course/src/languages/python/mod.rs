//! Python's answers to [`Language`](crate::language::Language).
//!
//! Python needs no build. A worker is the interpreter, started on the package in `casebook_worker/`, and it compiles an
//! implementation when that is first called. The same package has the tools that read Python's sources.

mod conventions;
mod folders;
mod interpreter;
mod manifest;
mod package;
mod recipe;
mod rules;
mod workers;

pub use self::conventions::{CHECKS, CONVENTIONS, MANIFEST, SIGNATURES};
pub use self::folders::Folders;
pub use self::interpreter::{Interpreter, answer_in};
pub use self::manifest::Manifest;
pub use self::recipe::PythonRecipe;
