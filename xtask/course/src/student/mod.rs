//! Does the work of the verbs that students have, with one module for each verb.

pub mod add_case;
pub mod demo;
pub mod predict;
pub mod reset;
pub mod review;
pub mod status;
pub mod submit;
pub mod test;
pub mod update;
pub mod verify;
pub mod watch;
