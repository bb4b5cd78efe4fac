//! Chooses the code that confines a process on this system. Both modules have the same functions.

#[cfg(not(target_os = "linux"))]
pub(crate) use super::elsewhere::*;
#[cfg(target_os = "linux")]
pub(crate) use super::linux::*;
