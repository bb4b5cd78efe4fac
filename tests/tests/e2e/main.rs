//! Real builds of small courses, driven through cargo and the xtask.

mod shipped;
