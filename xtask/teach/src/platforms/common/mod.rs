pub mod people;
pub mod roster;
