pub mod candidate;
pub mod repaired;

pub const MOST_PEOPLE: u32 = 9;
