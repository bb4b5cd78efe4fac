//! The names of the files in a folder of results.

pub const GRADES: &str = "grades.csv";
pub const TOTALS: &str = "totals.csv";
pub const REPORT: &str = "report.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const UPLOAD: &str = "upload.csv";
pub const RETURNS: &str = "feedback.zip";
pub const BY_HAND: &str = "by-hand.csv";
pub const ADJUSTMENTS: &str = "adjustments.csv";
pub const ASSIGNMENT: &str = "assignment.toml";
pub const EXPORT: &str = "kept/export.csv";
pub const ROSTER: &str = "kept/roster.csv";
pub const ORIGINS: &str = "kept/origins.json";
pub const CACHE: &str = "cache";
