//! Writes zips.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::plumbing::tree::Tree;

/// Checks the name of a zip to write, so that a typo replaces no other kind of file.
pub fn zip_name(name: &str) -> Result<PathBuf, &'static str> {
    let is_zip = name.to_ascii_lowercase().ends_with(".zip");
    is_zip.then(|| name.into()).ok_or("it names the zip to write, so it has to end in .zip")
}

/// Zips a tree. Equal trees give equal bytes, and a script, which starts with `#!/`, is marked as executable.
pub fn zipped(tree: &Tree) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in tree {
        let mode = if bytes.starts_with(b"#!/") { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().system(zip::System::Unix).unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
