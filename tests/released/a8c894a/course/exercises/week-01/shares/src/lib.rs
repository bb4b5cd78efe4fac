pub mod candidate;
pub mod first_pays;
pub mod repaired;

pub const MOST_PEOPLE: u32 = 9;
