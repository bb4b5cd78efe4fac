//! Rust: a course is a cargo workspace, and an exercise is a crate with a test target named `cases`.

mod build;
mod proposal;
mod recipe;
mod workspace;

pub use self::recipe::rustc_recipe;
pub use self::workspace::{Workspace, resolve};
