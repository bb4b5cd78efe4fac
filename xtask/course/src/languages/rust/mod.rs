//! Implements the seam for Rust. A course is a cargo workspace, and an exercise is a crate with a test target `cases`.

mod build;
mod layout;
mod proposal;
mod recipe;
mod recovery;
mod workspace;

pub(super) use self::layout::NO_BRIDGE;
pub use self::layout::{
    BRIDGE, BUILD_FOLDER, LOCK_FILE, MANIFEST, ORIGINAL_MANIFEST, usual_build_folder, writing_order,
};
pub use self::recipe::rustc_recipe;
pub use self::recovery::{RESCUE_MANIFEST, recovery_advice};
pub use self::workspace::{Workspace, resolve};
