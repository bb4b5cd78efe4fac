//! The xtask's modules, called directly. Nothing here builds an exercise.

#[cfg(target_os = "linux")]
mod sandbox;
