pub(crate) mod delivery;
pub(crate) mod identity;
pub(crate) mod people;
pub(crate) mod platform;
pub(crate) mod roster;
