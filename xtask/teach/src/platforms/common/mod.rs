//! What all the platforms share: the trait that they implement, and the types in its answers.

pub(crate) mod delivery;
pub(crate) mod identity;
pub(crate) mod people;
pub(crate) mod platform;
pub(crate) mod roster;
