//! What all the platforms share: the trait that they implement, and the types in its answers.

pub mod delivery;
pub mod identity;
pub mod people;
pub mod platform;
pub mod roster;
