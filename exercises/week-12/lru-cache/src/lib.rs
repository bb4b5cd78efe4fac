//! A cache that evicts the least recently used key. The contract is in `README.md`.

pub mod candidate;
pub mod first_get_only;
pub mod in_place;
pub mod lazy_put;
pub mod only_when_full;
pub mod repaired;
pub mod reserves_room;
pub mod room_first;
pub mod swapped;
