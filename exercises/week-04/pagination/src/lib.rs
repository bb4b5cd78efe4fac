//! Shows a list one page at a time. The contract is in `README.md`.

use serde::Serialize;

pub mod add_then_divide;
pub mod candidate;
pub mod fits_on_one;
pub mod last_index;
pub mod offset_first;
pub mod plain_ceiling;
pub mod repaired;

/// One page, with what the controls under it need to know.
#[derive(Debug, Serialize)]
pub struct Page {
    pub items: Vec<u32>,
    pub pages: usize,
    pub has_next: bool,
}
