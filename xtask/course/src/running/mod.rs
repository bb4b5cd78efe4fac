//! Takes an exercise from its files to a record: [`build`] makes it ready, [`run`] runs it, and [`record`] keeps that.

pub mod build;
pub mod record;
pub mod run;
