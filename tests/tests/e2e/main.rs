//! Real builds of small courses, driven through cargo and the xtask.

#[cfg(target_os = "linux")]
mod adopting;
#[cfg(target_os = "linux")]
mod agreement;
mod audit;
mod audit_variants;
mod bless;
mod builds;
#[cfg(target_os = "linux")]
mod configured;
mod demo;
mod failure_output;
mod faults;
mod flags;
mod forms;
#[cfg(target_os = "linux")]
mod grading;
mod homes;
mod hunt;
mod import;
mod install;
mod kinds;
#[cfg(target_os = "linux")]
mod languages;
mod pin;
mod records;
mod released;
mod shipped;
mod starting;
mod status;
mod stops;
mod student;
mod survivors;
mod verdicts;
mod verify;
