//! What all the exercises of one run of grading share.

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use anyhow::Result;
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};

use super::Scale;
use crate::sandbox::Sandbox;

pub struct Grader<'a> {
    pub course: &'a Course,
    pub(crate) built: Built,
    pub sandbox: Sandbox,
    pub scale: Scale,
    pub(crate) cache: Option<PathBuf>,
    /// This says whether an assessment holds on to its runnable, and so to its cell.
    pub(crate) keeps_runnables: bool,
    /// No case gets more memory than this, whatever its table says.
    pub(crate) most_memory_mb: Option<u64>,
    /// This counts the submissions that have been compiled.
    pub(crate) compiled: AtomicUsize,
}

impl<'a> Grader<'a> {
    /// Builds the instructor's own exercises. Nothing is cached.
    pub fn new(course: &'a Course, entries: &[&Entry], sandbox: Sandbox, scale: Scale) -> Result<Self> {
        let built = Built::of(course, entries)?;
        Ok(Self {
            course,
            built,
            sandbox,
            scale,
            cache: None,
            keeps_runnables: false,
            most_memory_mb: None,
            compiled: 0.into(),
        })
    }
}
