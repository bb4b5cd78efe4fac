//! What an instructor chooses for an autograder. The upload's scripts pass it on to each run.

use crate::marking::Scale;

const FOR_THE_GRADER_MB: u64 = 256;

pub struct Settings {
    pub exercise: String,
    pub scale: Scale,
    pub container_mb: u64,
}

impl Settings {
    /// A case must meet its own limit before the container's, or it is killed and the student gets no score.
    pub(crate) fn memory_for_a_case_mb(&self) -> u64 {
        self.container_mb - FOR_THE_GRADER_MB
    }
}
