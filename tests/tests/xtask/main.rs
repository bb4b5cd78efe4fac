//! The xtask's modules, called directly. Nothing here builds an exercise.
