pub(crate) mod lookup;
pub mod sheet;
pub mod time;
