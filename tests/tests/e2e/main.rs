//! Real builds of small courses, driven through cargo and the xtask.

mod audit_paths;
mod bless;
mod builds;
mod demo;
mod failure_output;
mod faults;
mod flags;
mod forms;
mod homes;
mod pin_layout;
mod records;
mod shipped;
mod status;
mod stops;
mod survivors;
mod verdicts;
mod verify;
